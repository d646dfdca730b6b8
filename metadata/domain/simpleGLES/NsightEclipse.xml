<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleGLES</name>
  <title>A Kernel Writes a Mesh for OpenGL ES</title>
  <description>
    Animates a lit, rippling sheet with OpenGL ES. A kernel writes its positions and its normals
    into two vertex buffers, and an index buffer joins them into triangles.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/simple_gles/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Graphics Interop</concept>
    <concept level="basic">Vertex Buffers</concept>
    <concept level="basic">3D Graphics</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL ES</keyword>
    <keyword>vertex buffer</keyword>
    <keyword>index buffer</keyword>
    <keyword>normals</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GLES</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--mesh 2 --frames 1</qatest>
    <qatest>--mesh 37</qatest>
    <qatest>--no-graphics</qatest>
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
  </supported_envs>
</entry>
