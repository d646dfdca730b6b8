<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>globalToShmemAsyncCopy</name>
  <title>Asynchronous Copies into Shared Memory</title>
  <description>
    Eight tiled matrix products differ only in how their tiles reach shared memory: through
    registers or by asynchronous copies, 4 or 16 bytes at a time, in one stage or several, and
    with block or arrive-wait barriers.
  </description>
  <type>exe</type>
  <primary_file>crates/features/global_to_shmem_async_copy/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Runtime API</concept>
    <concept level="basic">Linear Algebra</concept>
    <concept level="basic">CPP11 CUDA</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>matrix multiply</keyword>
    <keyword>Async copy</keyword>
    <keyword>CPP11</keyword>
    <keyword>GCC 5.1.0</keyword>
    <keyword>not under synccheck in single_stage_barrier: it misreads a barrier that waits for a copy, in CUDA C++ too</keyword>
    <keyword>not under synccheck in producer: it misreads a barrier that waits for a copy, in CUDA C++ too</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CPP11</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--hA 37 --wA 101 --hB 101 --wB 53</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>7.0</from>
  </supported_sm_architectures>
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
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><arch>aarch64</arch><platform>linux</platform></env>
    <env><arch>aarch64</arch><platform>qnx</platform></env>
    <env><platform>windows7</platform></env>
  </supported_envs>
</entry>
