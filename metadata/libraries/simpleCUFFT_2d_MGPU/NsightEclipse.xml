<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCUFFT_2d_MGPU</name>
  <title>Poisson's Equation with cuFFT on Several GPUs</title>
  <description>
    Solves Poisson's equation on a periodic square whose rows are spread over several GPUs. In the
    spectrum, the solution is one division for each frequency.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/simple_cufft_2d_mgpu/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaDeviceSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUFFT Library</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>FFT</keyword>
    <keyword>Poisson equation</keyword>
    <keyword>spectral method</keyword>
    <keyword>cufftXt</keyword>
    <keyword>several GPUs</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CUFFT</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 33</qatest>
    <qatest>--n 512 --gpus 4</qatest>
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
