<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>particles</name>
  <title>Colliding Spheres</title>
  <description>
    Simulates a box of spheres that push each other apart. Each step sorts them by the cell of a uniform
    grid that they are in, so that a sphere finds its neighbours without looking at all the others.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/particles/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
    <toolkit>cudaMemsetAsync</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Data Parallel Algorithms</concept>
    <concept level="advanced">Physically-Based Simulation</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>particles</keyword>
    <keyword>collision detection</keyword>
    <keyword>uniform grid</keyword>
    <keyword>counting sort</keyword>
    <keyword>radix sort</keyword>
    <keyword>discrete element method</keyword>
  </keywords>
  <scopes>
    <scope>2:Graphics Interop</scope>
    <scope>3:Physically-Based Simulation</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-benchmark -i=3 -n=1001 -grid=7 --sort radix</qatest>
    <qatest>--start random --drop-every 2 --frames 3 --n 700 --width 160 --height 120</qatest>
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
  </supported_envs>
</entry>
