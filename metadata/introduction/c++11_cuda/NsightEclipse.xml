<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>c++11_cuda</name>
  <title>Iterators and Closures</title>
  <description>
    Kernels count chosen letters in a text with iterator chains and closures, which are what
    Rust has for the range loops and lambdas of C++11. The text is generated, or read from any
    file.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/cpp11_cuda/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemset</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">CPP11 CUDA</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>CPP11</keyword>
    <keyword>iterators</keyword>
    <keyword>closures</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:C++11 CUDA</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CPP11</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 1001 --letters aeiou</qatest>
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
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
  </supported_envs>
</entry>
