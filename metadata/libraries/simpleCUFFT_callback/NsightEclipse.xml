<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCUFFT_callback</name>
  <title>A Rust Callback inside cuFFT</title>
  <description>
    Filters a signal by way of its spectrum, with no kernel for the multiplication. cuFFT links a
    Rust function into its own inverse transform, and calls it to load each element.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/simple_cufft_callback/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUFFT Library</concept>
    <concept level="basic">Signal Processing</concept>
    <concept level="basic">Callback Functions</concept>
  </keyconcepts>
  <keywords>
    <keyword>FFT</keyword>
    <keyword>convolution</keyword>
    <keyword>callback</keyword>
    <keyword>kernel fusion</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CUFFT</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 1 --taps 1</qatest>
    <qatest>--n 100003 --taps 64</qatest>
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
