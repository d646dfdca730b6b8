<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>systemWideAtomics</name>
  <title>Atomics Shared with the Host</title>
  <description>
    A kernel and several host threads draw tickets from one counter in managed memory at the
    same time, and update other words beside it. With system-wide atomics no ticket is drawn
    twice.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/system_wide_atomics/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaMallocManaged</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Atomic Intrinsics</concept>
    <concept level="basic">Unified Memory</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>GPGPU</keyword>
    <keyword>system-wide atomic</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>UVM</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--rounds 7 --host-threads 3</qatest>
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
  </supported_envs>
</entry>
