<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>immaTensorCoreGemm</name>
  <title>Tensor cores, on 8-bit integers</title>
  <description>
    A matrix product of signed bytes with 32-bit sums, as quantised neural networks use. Nothing
    is rounded, so a plain kernel and the tuned ones must all match the host bit for bit.
  </description>
  <type>exe</type>
  <primary_file>crates/features/imma_tensor_core_gemm/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemset</toolkit>
    <toolkit>cudaFuncSetAttribute</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Matrix Multiply</concept>
    <concept level="advanced">WMMA</concept>
    <concept level="advanced">Tensor Cores</concept>
  </keyconcepts>
  <keywords>
    <keyword>tensor cores</keyword>
    <keyword>mma</keyword>
    <keyword>GEMM</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--m 300 --n 1 --k 333</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>7.5</from>
  </supported_sm_architectures>
  <sm-arch>sm75</sm-arch>
  <sm-arch>sm80</sm-arch>
  <sm-arch>sm86</sm-arch>
  <sm-arch>sm87</sm-arch>
  <sm-arch>sm89</sm-arch>
  <sm-arch>sm90</sm-arch>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><arch>aarch64</arch></env>
    <env><arch>sbsa</arch></env>
    <env><platform>windows7</platform></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
