<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cdpSimpleQuicksort</name>
  <title>Recursive Quicksort (CUDA Dynamic Parallelism)</title>
  <description>
    Quicksort with a launch for each recursive call. One thread partitions its keys and starts a
    child for each side in a stream of its own. A side that is small, too deep or refused a
    launch is finished with a heap sort.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cdp_simple_quicksort/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreateWithFlags</toolkit>
    <toolkit>cudaStreamDestroy</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">CUDA Dynamic Parallelism</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>CDP</keyword>
    <keyword>GPGPU</keyword>
    <keyword>not under memcheck with --pending-launches: it takes a launch into a full queue for a stray write</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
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
    <qatest>--pattern sorted --num-items 10001</qatest>
    <qatest>--pattern reversed --num-items 10001</qatest>
    <qatest>--pattern all-equal --num-items 10001</qatest>
    <qatest>--num-items 20001 --pending-launches 64</qatest>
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
