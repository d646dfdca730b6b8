<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>jacobiCudaGraphs</name>
  <title>Jacobi Iteration with a Changing Graph</title>
  <description>
    Solves a diagonally dominant system by Jacobi iteration, whose two vectors trade places
    after each sweep. One executable graph follows them, either by new arguments for its kernel
    node or by an update from a fresh capture. Plain stream calls run beside both for
    comparison.
  </description>
  <type>exe</type>
  <primary_file>crates/features/jacobi_cuda_graphs/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGraphAddKernelNode</toolkit>
    <toolkit>cudaGraphAddMemcpyNode</toolkit>
    <toolkit>cudaGraphAddMemsetNode</toolkit>
    <toolkit>cudaGraphCreate</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphExecKernelNodeSetParams</toolkit>
    <toolkit>cudaGraphExecUpdate</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaStreamBeginCapture</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamEndCapture</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Graphs</concept>
    <concept level="basic">Stream Capture</concept>
    <concept level="basic">Instantiated CUDA Graph Update</concept>
    <concept level="basic">Cooperative Groups</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>GPGPU</keyword>
    <keyword>CUDA Graphs</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 37 -gpumethod=1</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
