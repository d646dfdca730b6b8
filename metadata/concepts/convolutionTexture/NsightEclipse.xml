<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>convolutionTexture</name>
  <title>Separable Convolution through a Texture</title>
  <description>
    Filters an image with 17 weights across and 17 down, reading it through a texture that repeats
    the pixels at its edges: with a loop, unrolled, and with several pixels for each thread.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/convolution_texture/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFreeArray</toolkit>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
    <toolkit>cudaMemcpyToSymbol</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">Texture</concept>
    <concept level="basic">Data Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>DSP</keyword>
    <keyword>separable convolution</keyword>
    <keyword>finite impulse-response filter</keyword>
    <keyword>Gaussian blur</keyword>
    <keyword>Image Processing</keyword>
    <keyword>texture</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Texture</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>3:Linear Algebra</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 101 --height 37 --weights 1,2,3,4,5,6,7,8,9,1,3,5,7,2,4,6,8</qatest>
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
