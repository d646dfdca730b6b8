<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>interval</name>
  <title>Interval Arithmetic</title>
  <description>
    Encloses every real root of many polynomials, with the interval Newton method and arithmetic
    that rounds outward. Each thread searches with a stack, with the top of that stack in
    registers, or by recursion.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/interval/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFuncSetCacheConfig</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Recursion</concept>
  </keyconcepts>
  <keywords>
    <keyword>interval arithmetic</keyword>
    <keyword>rounding modes</keyword>
    <keyword>directed rounding</keyword>
    <keyword>Newton</keyword>
    <keyword>root finding</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--equations 1000</qatest>
    <qatest>--equations 1 -n=2</qatest>
    <qatest>--equations 77 -n=1 --tolerance 1e-9</qatest>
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
