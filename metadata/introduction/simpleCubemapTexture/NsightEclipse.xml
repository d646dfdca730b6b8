<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCubemapTexture</name>
  <title>A Panorama from a Cubemap Texture</title>
  <description>
    Looks around from the centre of a cube. A cubemap texture turns each direction into a face
    and a place on it, which unrolls the six faces into a panorama.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_cubemap_texture/src/main.rs</primary_file>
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
    <concept level="basic">Texture</concept>
    <concept level="basic">Volume Processing</concept>
  </keyconcepts>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>3:Volume Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--side 19 --width 333 --heading 45</qatest>
    <qatest>--side 7 --width 101 --filter nearest</qatest>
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
