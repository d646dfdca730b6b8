<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>scalarProd</name>
  <title>Scalar Product</title>
  <description>
    Takes the scalar products of many pairs of vectors three times: with a thread, a warp and a
    block for each pair. The times show what coalesced loads are worth.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/scalar_prod/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Linear Algebra</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Linear Algebra</keyword>
    <keyword>scalar product</keyword>
    <keyword>coalescing</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--elements 2048</qatest>
    <qatest>--vectors 1 --elements 1</qatest>
    <qatest>--vectors 301 --elements 33</qatest>
    <qatest>--vectors 3 --elements 100003</qatest>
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
