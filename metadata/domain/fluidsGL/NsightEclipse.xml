<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>fluidsGL</name>
  <title>A Stirred Fluid, Drawn with OpenGL</title>
  <description>
    Simulates an incompressible fluid by Stam's stable fluids: a texture carries the velocity along,
    and Fourier transforms apply viscosity and remove the divergence. Particles in an OpenGL buffer
    drift with it, and marble like ink. Drag to stir.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/fluids_gl/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">CUFFT Library</concept>
    <concept level="advanced">Physically-Based Simulation</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>cuFFT</keyword>
    <keyword>FFT</keyword>
    <keyword>fluid</keyword>
    <keyword>Navier-Stokes</keyword>
    <keyword>OpenGL</keyword>
    <keyword>window</keyword>
    <keyword>not under initcheck: it does not see what OpenGL has written to a buffer</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Graphics Interop</scope>
    <scope>3:Physically-Based Simulation</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
    <dependency>CUFFT</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--grid 16 --particles 1 --frames 1</qatest>
    <qatest>--fft kernels --grid 32 --particles 37 --frames 3 --viscosity 0.01</qatest>
    <qatest>--no-graphics --frames 2</qatest>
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
