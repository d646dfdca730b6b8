<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleZeroCopy</name>
  <title>Kernels on Host Memory</title>
  <description>
    Kernels read a table and write their results in page-locked host memory, with no copy. That
    is timed against copying the table first, for a few lookups and for many passes over all of
    it.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_zero_copy/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaHostRegister</toolkit>
    <toolkit>cudaHostGetDevicePointer</toolkit>
    <toolkit>cudaHostUnregister</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFreeHost</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">Pinned System Paged Memory</concept>
  </keyconcepts>
  <keywords>
    <keyword>zero copy</keyword>
    <keyword>mapped memory</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--use_generic_memory</qatest>
    <qatest>--use_generic_memory --n 100003 --lookups 77 --passes 3</qatest>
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
