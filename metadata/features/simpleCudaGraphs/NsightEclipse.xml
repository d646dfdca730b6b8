<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCudaGraphs</name>
  <title>A Graph, by Hand and by Capture</title>
  <description>
    Describes an upload, two fills, a two-kernel sum, a download and a host call as one graph:
    first node by node, then by capturing three streams. Launches both and a clone with new
    input, and compares what a launch costs the host with queueing the same calls in a stream.
  </description>
  <type>exe</type>
  <primary_file>crates/features/simple_cuda_graphs/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGraphAddHostNode</toolkit>
    <toolkit>cudaGraphAddKernelNode</toolkit>
    <toolkit>cudaGraphAddMemcpyNode</toolkit>
    <toolkit>cudaGraphAddMemsetNode</toolkit>
    <toolkit>cudaGraphClone</toolkit>
    <toolkit>cudaGraphCreate</toolkit>
    <toolkit>cudaGraphDebugDotPrint</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphGetEdges</toolkit>
    <toolkit>cudaGraphGetNodes</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaGraphNodeGetType</toolkit>
    <toolkit>cudaLaunchHostFunc</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaStreamBeginCapture</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamEndCapture</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Graphs</concept>
    <concept level="basic">Stream Capture</concept>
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
    <qatest>--n 10007 --launches 3</qatest>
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
