<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cdpAdvancedQuicksort</name>
  <title>Parallel Quicksort with Tail Launches (CUDA Dynamic Parallelism)</title>
  <description>
    Whole grids partition the keys between two buffers, with warp-aggregated atomics. A tail
    launch then reads the counts and starts both sides, and one block sorts each small part with
    a bitonic network.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cdp_advanced_quicksort/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Cooperative Groups</concept>
    <concept level="advanced">CUDA Dynamic Parallelism</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>tail launch</keyword>
    <keyword>bitonic sort</keyword>
    <keyword>not under memcheck with --pending-launches: it takes a launch into a full queue for a stray write</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>separate</devicecompilation>
  <libraries>
    <library>cudadevrt</library>
  </libraries>
  <required_dependencies>
    <dependency>CDP</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--pattern sorted --size 100001</qatest>
    <qatest>--pattern reversed --size 100001</qatest>
    <qatest>--pattern all-equal --size 100001</qatest>
    <qatest>--size 100001 --pending-launches 32</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
