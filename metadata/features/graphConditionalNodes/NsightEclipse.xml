<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>graphConditionalNodes</name>
  <title>Branches and Loops in a Graph</title>
  <description>
    Sorts keys with one launch of a graph. An if node turns them round when they mostly fall,
    and a while node swaps neighbours until none is out of order. Kernels decide both, and the
    same sort steered by the host shows the round trips that this saves.
  </description>
  <type>exe</type>
  <primary_file>crates/features/graph_conditional_nodes/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDriverGetVersion</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaGraphAddKernelNode</toolkit>
    <toolkit>cudaGraphAddMemsetNode</toolkit>
    <toolkit>cudaGraphAddNode</toolkit>
    <toolkit>cudaGraphConditionalHandleCreate</toolkit>
    <toolkit>cudaGraphCreate</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaGraphExecDestroy</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaGraphSetConditional</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Graphs</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>CUDA Graphs</keyword>
    <keyword>Streams</keyword>
    <keyword>GPGPU</keyword>
    <keyword>Graph Conditional Nodes</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 301</qatest>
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
