<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cuSolverRf</name>
  <title>Sparse Refactorisation</title>
  <description>
    Solves a series of sparse systems whose values change while their pattern stays. The host
    finds the pivots once, and the GPU then refactors each matrix. It reads Matrix Market files.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/cu_solver_rf/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUSOLVER Library</concept>
    <concept level="basic">Linear Algebra</concept>
  </keyconcepts>
  <keywords>
    <keyword>Sparse Matrix</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>CUSOLVER</dependency>
    <dependency>CUBLAS</dependency>
    <dependency>CUSPARSE</dependency>
  </required_dependencies>
  <qatests>
    <qatest>-P=symrcm</qatest>
    <qatest>-P=symamd</qatest>
    <qatest>--side 7</qatest>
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
