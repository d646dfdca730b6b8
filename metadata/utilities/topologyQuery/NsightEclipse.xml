<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>topologyQuery</name>
  <title>Topology Query</title>
  <description>
    Lists what each device's link to the host and to every other device can do, and sends a
    pattern over each link to check it.
  </description>
  <type>exe</type>
  <primary_file>crates/utilities/topology_query/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaDeviceGetP2PAttribute</toolkit>
    <toolkit>cudaDeviceCanAccessPeer</toolkit>
    <toolkit>cudaDeviceEnablePeerAccess</toolkit>
    <toolkit>cudaDeviceDisablePeerAccess</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemcpyPeerAsync</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>peer to peer</keyword>
    <keyword>CUDA</keyword>
    <keyword>Performance</keyword>
    <keyword>multi-GPU support</keyword>
    <keyword>several GPUs</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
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
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
