<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleMultiCopy</name>
  <title>Overlapped Upload, Kernel and Download</title>
  <description>
    Batches take turns in several streams, so that one is uploaded while another is computed and
    a third is downloaded. Each stage is timed, and the overlap is drawn beside a serial run.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_multi_copy/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemset</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Streams and Events</concept>
    <concept level="basic">Asynchronous Data Transfers</concept>
    <concept level="basic">Overlap Compute and Copy</concept>
    <concept level="basic">GPU Performance</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 100003 --batches 7 --streams 3</qatest>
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
