<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>streamOrderedAllocation</name>
  <title>Stream-Ordered Allocation</title>
  <description>
    Runs steps that each need a temporary buffer three times: with ordinary allocation, with
    allocation queued in the stream, and with the memory pool's release threshold raised. The
    host's clock shows what each costs.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/stream_ordered_allocation/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocAsync</toolkit>
    <toolkit>cudaFreeAsync</toolkit>
    <toolkit>cudaDeviceGetDefaultMemPool</toolkit>
    <toolkit>cudaMemPoolSetAttribute</toolkit>
    <toolkit>cudaMemPoolGetAttribute</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>memory pool</keyword>
    <keyword>stream-ordered allocation</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--steps 8</qatest>
    <qatest>--n 1 --steps 1 --rounds 1</qatest>
    <qatest>--n 100003 --steps 3 --rounds 2</qatest>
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
