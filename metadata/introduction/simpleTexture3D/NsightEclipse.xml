<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleTexture3D</name>
  <title>A Slice Through a 3D Texture</title>
  <description>
    Cuts a slanted slice through a volume of bytes, once with the nearest texel and once with
    trilinear filtering, and writes the two side by side. It opens no window.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_texture_3d/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc3DArray</toolkit>
    <toolkit>cudaMemcpy3D</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaDestroyTextureObject</toolkit>
    <toolkit>cudaFreeArray</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemset</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">3D Textures</concept>
  </keyconcepts>
  <keywords>
    <keyword>openGL</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Graphics Interop</scope>
    <scope>2:Texture</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--side 19 --width 101 --tilt -70</qatest>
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
