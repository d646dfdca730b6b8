<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cudaGraphsPerfScaling</name>
  <title>What a Graph Costs, by Its Size</title>
  <description>
    Times the capture, instantiation, upload and launches of graphs of empty kernels, for a range
    of sizes, on the host and on the device. The same graphs with counting kernels show that each
    node runs once and in order.
  </description>
  <type>exe</type>
  <primary_file>crates/performance/cuda_graphs_perf_scaling/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaStreamBeginCapture</toolkit>
    <toolkit>cudaStreamEndCapture</toolkit>
    <toolkit>cudaGraphInstantiate</toolkit>
    <toolkit>cudaGraphUpload</toolkit>
    <toolkit>cudaGraphLaunch</toolkit>
    <toolkit>cudaGraphGetNodes</toolkit>
    <toolkit>cudaGraphGetEdges</toolkit>
    <toolkit>cudaGraphDestroy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaMallocHost</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">CUDA Graphs</concept>
  </keyconcepts>
  <keywords>
    <keyword>graphs</keyword>
    <keyword>launch overhead</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>5 3 10 4 1 20 50</qatest>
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
  </supported_envs>
</entry>
