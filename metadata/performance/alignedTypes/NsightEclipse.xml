<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>alignedTypes</name>
  <title>Aligned Types</title>
  <description>
    Copies arrays of structs of 1 to 32 bytes, with and without a raised alignment. A struct's
    alignment sets the width of its loads and stores, and the times show what narrow ones cost.
  </description>
  <type>exe</type>
  <primary_file>crates/performance/aligned_types/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>alignment</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--bytes 2^20</qatest>
    <qatest>--bytes 1</qatest>
    <qatest>--bytes 100003</qatest>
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
