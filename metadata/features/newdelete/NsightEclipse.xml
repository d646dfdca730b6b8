<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>newdelete</name>
  <title>Box, Vec and Trait Objects on the Device Heap</title>
  <description>
    One kernel boxes shapes of three types, a second paints them through a trait object, and a
    third drops them. A fourth asks for more than the heap has, and carries on.
  </description>
  <type>exe</type>
  <primary_file>crates/features/newdelete/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Device Memory Allocation</concept>
    <concept level="basic">Trait Objects</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>device heap</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--shapes 1</qatest>
    <qatest>--shapes 1001</qatest>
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
