<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleMPI</name>
  <title>One GPU for Each MPI Rank</title>
  <description>
    The root scatters random numbers, each rank takes their square roots on its GPU, and the sums
    are reduced to a mean. Start it with mpirun. It loads Open MPI or MPICH at run time, and is
    waived where there is neither.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_mpi/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceCount</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Systems Integration</concept>
    <concept level="basic">MPI</concept>
    <concept level="basic">Multi-GPU</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>MPI</keyword>
    <keyword>cluster</keyword>
    <keyword>mpirun</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:CUDA Systems Integration</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>MPI</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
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
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
