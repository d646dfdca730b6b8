<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>volumeFiltering</name>
  <title>Filtering a Volume Through 3D Surfaces</title>
  <description>
    Blurs or sharpens a volume with a 3 x 3 x 3 filter that reads a texture and writes a surface.
    The result is drawn by ray marching, with a pre-integrated transfer function that kernels
    build in layered textures.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/volume_filtering/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc3DArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
    <toolkit>cudaMemcpyToSymbol</toolkit>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">3D Textures</concept>
    <concept level="advanced">Surface Writes</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>volume rendering</keyword>
    <keyword>convolution</keyword>
    <keyword>pre-integration</keyword>
    <keyword>ping-pong</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Texture</scope>
    <scope>2:Graphics Interop</scope>
    <scope>3:Volume Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-size=37 -zsize=20 --weights sharpen --passes 3 --plain-transfer --width 101 --height 67</qatest>
    <qatest>-size=1 --animate --frames 3 --split --width 9 --height 9</qatest>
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
