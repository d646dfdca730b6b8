<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>reduction</name>
  <title>CUDA Parallel Reduction</title>
  <description>
    Sums an array of int, float or double in eight steps, from a divergent tree in shared memory
    through warp shuffles to batches of 16-byte loads. Each step is checked, and timed against a
    plain copy.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/reduction/src/main.rs</primary_file>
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
    <keyword>CUDA</keyword>
    <keyword>GPGPU</keyword>
    <keyword>Parallel Reduction</keyword>
    <keyword>shuffle</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--type int</qatest>
    <qatest>--type float --n 100003</qatest>
    <qatest>--type double --n 100003 --threads 1024</qatest>
    <qatest>--n 1</qatest>
    <qatest>--n 33001 --threads 32 --maxblocks 5</qatest>
    <qatest>-kernel 6 -n=1000003</qatest>
    <qatest>--all --n 1000003 --cputhresh 50</qatest>
    <qatest>--shmoo --n 4096 --type float --cpufinal</qatest>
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
