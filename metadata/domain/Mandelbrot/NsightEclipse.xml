<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>Mandelbrot</name>
  <title>The Mandelbrot and Julia Sets</title>
  <description>
    Zooms into the Mandelbrot set or a Julia set, in single, double-single or double precision. A
    kernel paints an OpenGL texture through a surface, and later frames smooth the edges.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/mandelbrot/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterImage</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsSubResourceGetMappedArray</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Data Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>fractal</keyword>
    <keyword>Julia set</keyword>
    <keyword>double-single</keyword>
    <keyword>antialiasing</keyword>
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
    <qatest>-mode=1 --width 101 --height 67</qatest>
    <qatest>-fp64 -benchmark --width 101 --height 67</qatest>
    <qatest>--precision double-single --width 64 --height 48</qatest>
    <qatest>--cpu --width 97 --height 61 --frames 2</qatest>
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
