<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>eigenvalues</name>
  <title>Eigenvalues by Bisection</title>
  <description>
    Finds all eigenvalues of a symmetric tridiagonal matrix from Sturm counts: by bisection in
    one block, by bisection in three kernels, and by multisection with a warp for each
    eigenvalue.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/eigenvalues/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Linear Algebra</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>GPGPU</keyword>
    <keyword>Eigenvalues</keyword>
    <keyword>Linear Algebra</keyword>
    <keyword>bisection</keyword>
    <keyword>Sturm sequence</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>3:Linear Algebra</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>-matrix-size=200 -precision=1e-5 -iters-timing=2</qatest>
    <qatest>--matrix-size 1</qatest>
    <qatest>--matrix-size 147 --matrix clustered</qatest>
    <qatest>--matrix-size 97 --matrix random</qatest>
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
