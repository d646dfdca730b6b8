<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>smokeParticles</name>
  <title>Smoke with Volumetric Shadows</title>
  <description>
    Moves smoke particles through a 3D texture of turbulence, and sorts them along the half-angle vector
    between the eye and the light. Drawn in slices in that order, the smoke casts shadows on itself.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/smoke_particles/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
    <toolkit>cudaMalloc3DArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Texture</concept>
    <concept level="advanced">Physically-Based Simulation</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>smoke</keyword>
    <keyword>particles</keyword>
    <keyword>half-angle slicing</keyword>
    <keyword>volumetric shadows</keyword>
    <keyword>curl noise</keyword>
    <keyword>radix sort</keyword>
  </keywords>
  <scopes>
    <scope>2:Graphics Interop</scope>
    <scope>2:Texture</scope>
    <scope>3:Physically-Based Simulation</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest>-qatest</qatest>
    <qatest>-n=1001 --emitter comet --light 170 --slices 7 --warm-up 30 --width 160 --height 120</qatest>
    <qatest>-n=1 --emitter burst --warm-up 9 --no-graphics</qatest>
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
