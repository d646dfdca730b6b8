<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>convolutionFFT2D</name>
  <title>Image Convolution by FFT</title>
  <description>
    Filters an image by way of its spectrum, in three forms: with cuFFT's real transforms, with a
    complex transform of half the size and kernels that finish the job, and with those kernels
    fused.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/convolution_fft2d/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUFFT Library</concept>
    <concept level="basic">Image Processing</concept>
  </keyconcepts>
  <keywords>
    <keyword>FFT</keyword>
    <keyword>convolution</keyword>
    <keyword>kernel fusion</keyword>
    <keyword>Image Processing</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CUFFT</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 301 --height 77 --filter-width 31 --filter-height 2</qatest>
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
