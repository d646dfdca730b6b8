<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>StreamPriorities</name>
  <title>Letting Urgent Work Go First</title>
  <description>
    A short kernel is launched behind a long one that fills the GPU. With equal priorities it
    waits its turn, and in a stream of high priority its blocks take the first places that come
    free.
  </description>
  <type>exe</type>
  <primary_file>crates/features/stream_priorities/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaDeviceGetStreamPriorityRange</toolkit>
    <toolkit>cudaStreamCreateWithPriority</toolkit>
    <toolkit>cudaDeviceSynchronize</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">CUDA Streams and Events</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>Streams</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Streams</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>Stream-Priorities</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--waves 3</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
  </supported_envs>
</entry>
