<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>graphMemoryNodes</name>
  <title>Graphs That Allocate</title>
  <description>
    Gives a graph nodes that allocate and free, by hand and by capturing stream-ordered calls. A
    temporary buffer lives only inside a launch. The result outlives it, until a stream or a
    second graph frees it.
  </description>
  <type>exe</type>
  <primary_file>crates/features/graph_memory_nodes/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaFreeAsync</toolkit>
    <toolkit>cudaGraphAddKernelNode</toolkit>
    <toolkit>cudaGraphAddMemAllocNode</toolkit>
    <toolkit>cudaGraphAddMemFreeNode</toolkit>
    <toolkit>cudaGraphAddMemsetNode</toolkit>
    <toolkit>cudaGraphCreate</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMallocAsync</toolkit>
    <toolkit>cudaMallocHost</toolkit>
    <toolkit>cudaMemcpy</toolkit>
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
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>CUDA Graphs</keyword>
    <keyword>Streams</keyword>
    <keyword>GPGPU</keyword>
    <keyword>Graph Memory Nodes</keyword>
    <keyword>Stream Ordered Allocation</keyword>
    <keyword>Stream Ordered Allocator</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 10007</qatest>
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
