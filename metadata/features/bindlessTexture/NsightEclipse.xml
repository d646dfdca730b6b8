<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>bindlessTexture</name>
  <title>Textures Picked From Memory, With Mipmaps</title>
  <description>
    Draws a grid of pictures, whose texture handles a kernel reads from device memory. Another
    kernel builds the mipmaps of each through surfaces, and the level of detail is given with each
    fetch.
  </description>
  <type>exe</type>
  <primary_file>crates/features/bindless_texture/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocMipmappedArray</toolkit>
    <toolkit>cudaGetMipmappedArrayLevel</toolkit>
    <toolkit>cudaFreeMipmappedArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Texture</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>bindless</keyword>
    <keyword>mipmap</keyword>
    <keyword>level of detail</keyword>
    <keyword>atlas</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Graphics Interop</scope>
    <scope>2:Texture</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--cells 7 --lod 1.3 --spread 0.1 --frames 3 --width 101 --height 67</qatest>
    <qatest>--cells 1 --lod 16 --width 1 --height 1 --gles</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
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
