<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleAttributes</name>
  <title>A Table That Stays in the L2 Cache</title>
  <description>
    A kernel reads random rows of a table while two large arrays stream past and push it out of
    the L2 cache. It is timed with and without the stream's access policy window, which keeps
    the table there. It is waived before sm_80.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_attributes/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaDeviceGetLimit</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSetAttribute</toolkit>
    <toolkit>cudaStreamGetAttribute</toolkit>
    <toolkit>cudaCtxResetPersistingL2Cache</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Attributes usage on stream</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>L2 cache</keyword>
    <keyword>access policy window</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 100003 --table-kib 7</qatest>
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
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
