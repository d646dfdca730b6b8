<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>p2pBandwidthLatencyTest</name>
  <title>Bandwidth and Latency Between Each Two GPUs</title>
  <description>
    Times copies between every pair of GPUs, one way and both ways, with peer access off and on,
    and checks what arrives. With one GPU it has only the diagonal. It has not been run on several
    GPUs, only on one and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/p2p_bandwidth_latency_test/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaDeviceCanAccessPeer</toolkit>
    <toolkit>cudaDeviceEnablePeerAccess</toolkit>
    <toolkit>cudaDeviceDisablePeerAccess</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpyPeerAsync</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">Asynchronous Data Transfers</concept>
    <concept level="basic">Unified Virtual Address Space</concept>
    <concept level="basic">Peer to Peer Data Transfers</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Performance</keyword>
    <keyword>multi-GPU support</keyword>
    <keyword>peer to peer</keyword>
    <keyword>NVLink</keyword>
    <keyword>several GPUs</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--p2p_read --sm_copy --numElems=100003</qatest>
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
