<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleSurfaceWrite</name>
  <title>Writing to a Texture through a Surface</title>
  <description>
    Blurs a picture again and again between two arrays. Each launch reads one through a texture
    and writes the other through a surface, so nothing is copied between passes.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_surface_write/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaMemcpy2DToArray</toolkit>
    <toolkit>cudaMemcpy2DFromArray</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
    <toolkit>cudaDestroySurfaceObject</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaDestroyTextureObject</toolkit>
    <toolkit>cudaFreeArray</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Texture</concept>
    <concept level="basic">Surface Writes</concept>
    <concept level="basic">Image Processing</concept>
  </keyconcepts>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Texture</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--width 333 --height 77 --passes 3</qatest>
    <qatest>--upstream</qatest>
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
