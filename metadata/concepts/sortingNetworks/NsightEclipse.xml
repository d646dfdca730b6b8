<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>sortingNetworks</name>
  <title>CUDA Sorting Networks</title>
  <description>
    Sorts batches of key-value arrays of any length, in both directions, with a bitonic network
    and with an odd-even merge network. Stages that stay within a tile run in shared memory. The
    keys are random, falling, all equal, or only zero and the maximum.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/sorting_networks/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>sort</keyword>
    <keyword>bitonic</keyword>
    <keyword>CUDA</keyword>
    <keyword>odd-even merge</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--keys random</qatest>
    <qatest>--arrays 3 --length 1</qatest>
    <qatest>--arrays 37 --length 33</qatest>
    <qatest>--arrays 2 --length 1025</qatest>
    <qatest>--arrays 1 --length 20011 --keys extreme</qatest>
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
