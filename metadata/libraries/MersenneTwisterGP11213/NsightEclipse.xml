<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>MersenneTwisterGP11213</name>
  <title>cuRAND's Mersenne Twister</title>
  <description>
    Fills a buffer with random numbers from cuRAND's MTGP32, and times that. The numbers are held
    against the same generator on the CPU, and against the statistics of a uniform distribution.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/mersenne_twister_gp11213/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Random Number Generator</concept>
    <concept level="basic">CURAND Library</concept>
  </keyconcepts>
  <keywords>
    <keyword>Mersenne Twister</keyword>
    <keyword>MTGP32</keyword>
    <keyword>pseudorandom</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CURAND</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-count=1</qatest>
    <qatest>-count=100003 -seed=5</qatest>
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
