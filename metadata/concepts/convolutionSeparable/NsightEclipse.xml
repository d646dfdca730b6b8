<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>convolutionSeparable</name>
  <title>Separable Convolution</title>
  <description>
    Filters an image with 17 weights down and 17 across, held in constant memory: in two passes,
    in one pass through shared memory, and with each thread keeping a run of pixels in
    registers.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/convolution_separable/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMemcpyToSymbol</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">Data Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>DSP</keyword>
    <keyword>separable convolution</keyword>
    <keyword>finite impulse-response filter</keyword>
    <keyword>Image Processing</keyword>
    <keyword>constant memory</keyword>
    <keyword>stencil</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>3:Linear Algebra</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--width 1024 --height 512</qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 1001 --height 77</qatest>
  </qatests>
  <supported_sm_architectures>
    <include>all</include>
  </supported_sm_architectures>
  <sm-arch>sm50</sm-arch>
  <sm-arch>sm52</sm-arch>
  <sm-arch>sm53</sm-arch>
  <sm-arch>sm60</sm-arch>
  <sm-arch>sm61</sm-arch>
  <sm-arch>sm70</sm-arch>
  <sm-arch>sm72</sm-arch>
  <sm-arch>sm75</sm-arch>
  <sm-arch>sm80</sm-arch>
  <sm-arch>sm86</sm-arch>
  <sm-arch>sm87</sm-arch>
  <sm-arch>sm89</sm-arch>
  <sm-arch>sm90</sm-arch>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
