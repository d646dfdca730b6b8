<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>threadFenceReduction</name>
  <title>Single-Pass Reduction with a Memory Fence</title>
  <description>
    Sums an array in one ordinary launch. Each block publishes its sum with a memory fence and
    takes a ticket from an atomic counter, and the block with the last ticket finishes the job.
    The same sum in two launches is timed beside it.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/thread_fence_reduction/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>reduction</keyword>
    <keyword>memory fence</keyword>
    <keyword>atomics</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--threads 256</qatest>
    <qatest>--n 1</qatest>
    <qatest>--n 1000003 --threads 96 --maxblocks 5</qatest>
    <qatest>--n 200003 --threads 32 --maxblocks 1000000</qatest>
    <qatest>--multipass --n 33</qatest>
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
