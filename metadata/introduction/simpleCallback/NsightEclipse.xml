<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCallback</name>
  <title>Simple CUDA Callbacks</title>
  <description>
    Eight CPU threads each queue an upload, a kernel and a download in a stream of their own,
    spread over the GPUs. A stream callback tells the main thread when each result is ready to
    check.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_callback/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaHostAlloc</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaStreamAddCallback</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaStreamDestroy</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Streams</concept>
    <concept level="basic">Callback Functions</concept>
    <concept level="basic">Multithreading</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>callback</keyword>
    <keyword>pinned memory</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--workloads 8</qatest>
    <qatest>--workloads 3 --n 1001</qatest>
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
