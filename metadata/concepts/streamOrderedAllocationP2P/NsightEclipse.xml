<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>streamOrderedAllocationP2P</name>
  <title>A Memory Pool That a Peer GPU Reads</title>
  <description>
    One GPU's memory pool grants a second GPU access. A kernel there reads a buffer of that pool,
    once an event says that it is filled. It is waived with one GPU, unless that is told to play
    both parts. It has not been run on several GPUs, only on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/stream_ordered_allocation_p2p/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaDeviceCanAccessPeer</toolkit>
    <toolkit>cudaDeviceGetDefaultMemPool</toolkit>
    <toolkit>cudaMallocFromPoolAsync</toolkit>
    <toolkit>cudaMemPoolSetAccess</toolkit>
    <toolkit>cudaMemPoolGetAccess</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>memory pools</keyword>
    <keyword>peer access</keyword>
    <keyword>several GPUs</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--one-device</qatest>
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
  </supported_envs>
</entry>
