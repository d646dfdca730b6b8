<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>reductionMultiBlockCG</name>
  <title>Reduction using MultiBlock Cooperative Groups</title>
  <description>
    One cooperative launch sums an array: each block sums its share, the whole grid
    synchronises, and the first block sums the blocks' results. A plain kernel stands beside a
    tuned one.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/reduction_multi_block_cg/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
    <toolkit>cudaLaunchCooperativeKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Cooperative Groups</concept>
    <concept level="advanced">MultiBlock Cooperative Groups</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>CPP11</keyword>
    <keyword>reduction</keyword>
    <keyword>grid sync</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>MBCG</dependency>
    <dependency>CPP11</dependency>
  </required_dependencies>
  <qatests>
    <qatest>--threads 512</qatest>
    <qatest>--n 1</qatest>
    <qatest>--n 33 --threads 32</qatest>
    <qatest>--n 1000003 --threads 96 --maxblocks 5</qatest>
    <qatest>--n 300007 --threads 1024 --maxblocks 1000000</qatest>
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
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>aarch64</arch></env>
  </supported_envs>
</entry>
