<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>UnifiedMemoryStreams</name>
  <title>Managed Memory Shared by Threads and Streams</title>
  <description>
    Host threads share a list of matrix-vector products in managed memory. Each attaches a small
    one to the host and computes it there, and a large one to its own stream for cuBLAS.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/unified_memory_streams/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocManaged</toolkit>
    <toolkit>cudaStreamAttachMemAsync</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Systems Integration</concept>
    <concept level="basic">Multithreading</concept>
    <concept level="basic">Unified Memory</concept>
    <concept level="basic">CUDA Streams and Events</concept>
    <concept level="basic">CUBLAS Library</concept>
  </keyconcepts>
  <keywords>
    <keyword>Unified Memory</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>UVM</dependency>
    <dependency>CUBLAS</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--tasks 7 --threads 1</qatest>
    <qatest>--threads 16 --host-below 500</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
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
