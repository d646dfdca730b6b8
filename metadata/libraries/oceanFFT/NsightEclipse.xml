<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>oceanFFT</name>
  <title>An Ocean from its Spectrum</title>
  <description>
    Simulates waves on deep water. A kernel advances each wave's phase, cuFFT adds all of them up,
    and two kernels write the heights and the slopes into OpenGL's vertex buffers.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/ocean_fft/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">CUFFT Library</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>FFT</keyword>
    <keyword>ocean</keyword>
    <keyword>OpenGL</keyword>
    <keyword>height field</keyword>
    <keyword>Phillips spectrum</keyword>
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
    <qatest>-qatest</qatest>
    <qatest>--mesh 4 --frames 1</qatest>
    <qatest>--fft cufft --mesh 90 --wind 20 --gles</qatest>
    <qatest>--fft kernels --mesh 32 --frames 2</qatest>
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
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
