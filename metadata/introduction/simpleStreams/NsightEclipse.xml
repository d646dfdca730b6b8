<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleStreams</name>
  <title>Simple Streams</title>
  <description>
    A kernel and the copy of its results are cut into pieces and put in several streams, so that
    one piece is copied while the next is computed. The overlap is timed with events and drawn.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_streams/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaSetDeviceFlags</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemset</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaHostRegister</toolkit>
    <toolkit>cudaHostUnregister</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaEventCreateWithFlags</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventSynchronize</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaStreamDestroy</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Asynchronous Data Transfers</concept>
    <concept level="basic">CUDA Streams and Events</concept>
  </keyconcepts>
  <keywords>
    <keyword>overlap</keyword>
    <keyword>pinned memory</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--use_generic_memory</qatest>
    <qatest>--use_cuda_malloc_host --sync_method=4</qatest>
    <qatest>--sync_method=1 --n 100003 --streams 7</qatest>
    <qatest>--sync_method=2 --n 3</qatest>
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
