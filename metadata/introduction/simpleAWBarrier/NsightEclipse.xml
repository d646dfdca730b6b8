<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleAWBarrier</name>
  <title>Arriving Now and Waiting Later</title>
  <description>
    Scales a vector to length 1 in one cooperative launch. Its block sums use a barrier at which
    arriving and waiting are separate steps, so a thread can work in between, or not wait at
    all.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_aw_barrier/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
    <toolkit>cudaLaunchCooperativeKernel</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Arrive Wait Barrier</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>GPGPU</keyword>
    <keyword>CPP11</keyword>
    <keyword>GCC 5.1.0</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CPP11</dependency>
    <dependency>MBCG</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 10007</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>7.0</from>
  </supported_sm_architectures>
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
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><arch>aarch64</arch><platform>linux</platform></env>
    <env><arch>aarch64</arch><platform>qnx</platform></env>
  </supported_envs>
</entry>
