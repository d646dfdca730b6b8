<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>bicubicTexture</name>
  <title>Bicubic Texture Filtering</title>
  <description>
    Magnifies a picture with five filters, from the nearest texel to Catmull-Rom. One gets a bicubic
    B-spline from four bilinear fetches, where the plain form takes sixteen.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/bicubic_texture/src/main.rs</primary_file>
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
    <concept level="advanced">Image Processing</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>bicubic</keyword>
    <keyword>B-spline</keyword>
    <keyword>Catmull-Rom</keyword>
    <keyword>interpolation</keyword>
  </keywords>
  <scopes>
    <scope>2:Graphics Interop</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--side-by-side --zoom 3.7 --pan-x 5.3 --pan-y -2.9 -benchmark --width 101 --height 67</qatest>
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
