<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cudaTensorCoreGemm</name>
  <title>Tensor cores, in half precision</title>
  <description>
    A warp multiplies small matrices in one instruction. A plain kernel shows the fragments,
    with half-precision inputs and single-precision sums, and tuned ones keep the tensor cores
    fed.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cuda_tensor_core_gemm/src/main.rs</primary_file>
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
