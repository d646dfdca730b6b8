<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>conjugateGradientMultiDeviceCG</name>
  <title>Conjugate Gradients Across Several GPUs</title>
  <description>
    Solves a tridiagonal system in managed memory, with one cooperative kernel on each GPU. The
    kernels meet at a barrier of their own making, and the host does nothing until they end. It has
    not been run on several GPUs, only as several grids on one and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/conjugate_gradient_multi_device_cg/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMallocManaged</toolkit>
    <toolkit>cudaMemAdvise</toolkit>
    <toolkit>cudaMemPrefetchAsync</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaLaunchCooperativeKernel</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Unified Memory</concept>
    <concept level="advanced">Linear Algebra</concept>
    <concept level="basic">Cooperative Groups</concept>
    <concept level="advanced">MultiDevice Cooperative Groups</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Sparse Matrix</keyword>
    <keyword>Unified Memory</keyword>
    <keyword>Multi-GPU</keyword>
    <keyword>CPP11</keyword>
    <keyword>several GPUs</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>UVM</dependency>
    <dependency>MBCG</dependency>
    <dependency>MDCG</dependency>
    <dependency>CPP11</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--grids 2 --n 777</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>6.0</from>
  </supported_sm_architectures>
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
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><platform>windows</platform></env>
    <env><arch>aarch64</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
