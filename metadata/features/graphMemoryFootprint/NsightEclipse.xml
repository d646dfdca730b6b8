<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>graphMemoryFootprint</name>
  <title>How Much Memory Graphs Hold</title>
  <description>
    Measures the device memory held for graphs when allocations follow each other in one graph,
    in one stream, overlap in several streams, or are never freed, and what a trim gives back.
  </description>
  <type>exe</type>
  <primary_file>crates/features/graph_memory_footprint/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceGetGraphMemAttribute</toolkit>
    <toolkit>cudaDeviceGraphMemTrim</toolkit>
    <toolkit>cudaDeviceSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeAsync</toolkit>
    <toolkit>cudaGraphAddKernelNode</toolkit>
    <toolkit>cudaGraphAddMemAllocNode</toolkit>
    <toolkit>cudaGraphAddMemFreeNode</toolkit>
    <toolkit>cudaGraphCreate</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Runtime API</concept>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">CUDA Graphs</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>CUDA Graphs</keyword>
    <keyword>Performance</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 10007 --allocations 3</qatest>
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
    <env><platform>windows7</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
