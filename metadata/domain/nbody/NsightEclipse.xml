<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>nbody</name>
  <title>N-Body Gravity</title>
  <description>
    Simulates stars that all pull on each other, with tiles of bodies in shared memory. It draws two
    galaxies colliding, or measures how many interactions a second the GPUs compute.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/nbody/src/main.rs</primary_file>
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
    <keyword>OpenGL</keyword>
    <keyword>n-body</keyword>
    <keyword>gravity</keyword>
    <keyword>simulation</keyword>
    <keyword>astrophysics</keyword>
    <keyword>benchmark</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-benchmark -compare -cpu</qatest>
    <qatest>-benchmark -fp64 -numbodies=1001</qatest>
    <qatest>-benchmark -hostmem -blockSize=96 -numbodies=333</qatest>
    <qatest>-benchmark --pairs-once -numbodies=1001</qatest>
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
