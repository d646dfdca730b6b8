<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>MonteCarloMultiGPU</name>
  <title>Monte Carlo Option Pricing on Several GPUs</title>
  <description>
    Shares European calls among all GPUs, and prices each from random draws, with a confidence
    interval. The GPUs are driven by one host thread with streams, and by a thread each.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/monte_carlo_multi_gpu/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Random Number Generator</concept>
    <concept level="basic">Monte Carlo Methods</concept>
    <concept level="basic">Computational Finance</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>Monte Carlo</keyword>
    <keyword>European option</keyword>
    <keyword>Philox</keyword>
    <keyword>cuRAND device API</keyword>
    <keyword>several GPUs</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>3:Computational Finance</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--method=threaded --scaling=strong</qatest>
    <qatest>--method=streamed --options 1 --paths 1001</qatest>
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
