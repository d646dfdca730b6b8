<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>nbody_opengles</name>
  <title>N-Body Gravity with OpenGL ES</title>
  <description>
    Simulates stars that all pull on each other, and draws them with OpenGL ES from a buffer that a
    kernel writes. It also measures how many interactions a second the GPUs compute.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/nbody_opengles/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
    <toolkit>cudaHostAlloc</toolkit>
    <toolkit>cudaSetDevice</toolkit>
    <toolkit>cudaGetDeviceCount</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Data Parallel Algorithms</concept>
    <concept level="advanced">Physically-Based Simulation</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL ES</keyword>
    <keyword>EGL</keyword>
    <keyword>n-body</keyword>
    <keyword>gravity</keyword>
    <keyword>simulation</keyword>
    <keyword>astrophysics</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GLES</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-benchmark -compare -cpu</qatest>
    <qatest>-fp64 -hostmem -blockSize=96 -numbodies=333 -width=160 -height=120</qatest>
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
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
