<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>UnifiedMemoryPerf</name>
  <title>Managed and Other Memory Compared</title>
  <description>
    Times a round trip from the host to a kernel and back, at several sizes, through managed
    memory with and without prefetching, zero-copy memory, and copies from pageable and from
    page-locked memory.
  </description>
  <type>exe</type>
  <primary_file>crates/performance/unified_memory_perf/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocManaged</toolkit>
    <toolkit>cudaMemPrefetchAsync</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaDeviceGetAttribute</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeHost</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Systems Integration</concept>
    <concept level="basic">Unified Memory</concept>
    <concept level="basic">CUDA Streams and Events</concept>
    <concept level="basic">Pinned System Paged Memory</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Unified Memory</keyword>
    <keyword>Pinned Memory</keyword>
    <keyword>Zero copy buffer</keyword>
    <keyword>UVM</keyword>
    <keyword>Streams</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:CUDA Systems Integration</scope>
    <scope>1:Unified Memory</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>UVM</dependency>
  </required_dependencies>
  <qatests>
    <qatest>--verbose</qatest>
    <qatest>--n 1 --trips 1</qatest>
    <qatest>--n 100003 --reportAsBandwidth</qatest>
    <qatest>--all --n 100003 -kernel-iterations=3 -print-launch-transfer-results -print-std-deviation</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>aarch64</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
