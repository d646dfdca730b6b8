<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>HSOpticalFlow</name>
  <title>Optical Flow</title>
  <description>
    Estimates how each pixel moves between two frames, by the method of Horn and Schunck on an
    image pyramid. Textures scale, warp and mirror the frames, and Jacobi iteration solves for
    the flow, with one step or several in each launch.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/hs_optical_flow/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaMemcpyAsync</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">Data Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>optical flow</keyword>
    <keyword>motion estimation</keyword>
    <keyword>Horn-Schunck</keyword>
    <keyword>texture</keyword>
    <keyword>shared memory</keyword>
    <keyword>temporal blocking</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--width 71 --height 45 --iterations 13</qatest>
    <qatest>--width 1 --height 1 --iterations 1</qatest>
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
