<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>fp16ScalarProduct</name>
  <title>Scalar Product in Half Precision</title>
  <description>
    Takes a scalar product of half-precision pairs with operators, with a fused multiply-add,
    and with sums in single precision, and shows how the error grows with the length of a sum.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/fp16_scalar_product/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Runtime API</concept>
  </keyconcepts>
  <keywords>
    <keyword>FP16</keyword>
    <keyword>Floating Point 16</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>FP16</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 10007</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>6.0</from>
  </supported_sm_architectures>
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
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
  </supported_envs>
</entry>
