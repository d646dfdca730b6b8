<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>fastWalshTransform</name>
  <title>Fast Walsh Transform</title>
  <description>
    The Walsh-Hadamard transform in natural order, and a dyadic (XOR) convolution made of three of
    them: first with a launch for each stage, and then with six stages at a time in registers.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/fast_walsh_transform/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Linear Algebra</concept>
    <concept level="advanced">Data-Parallel Algorithms</concept>
    <concept level="advanced">Video Compression</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>DSP</keyword>
    <keyword>Hadamard</keyword>
    <keyword>dyadic convolution</keyword>
    <keyword>kernel fusion</keyword>
    <keyword>CSV</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>3:Linear Algebra</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>2:Data Compression</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 2^13 --batch 3</qatest>
    <qatest>--n 8 --batch 1001</qatest>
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
