<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>NV12toBGRandResize</name>
  <title>NV12 to BGR and Resize</title>
  <description>
    Turns a batch of a video decoder's NV12 frames into the planar BGR floats that a neural
    network takes, at another size. It resizes first, converts first, or does both in one
    kernel.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/nv12_to_bgr_and_resize/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocManaged</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">Video Processing</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>NV12</keyword>
    <keyword>YUV</keyword>
    <keyword>colour conversion</keyword>
    <keyword>resize</keyword>
    <keyword>kernel fusion</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>-width=160 -height=90 -pitch=256 -dst_width=67 -dst_height=45 -dst_pitch=80 -batch=3</qatest>
    <qatest>--width 2 --height 2 --dst-width 9 --dst-height 7 --batch 1</qatest>
    <qatest>--width 64 --height 48 --dst-width 20 --dst-height 20 --batch 2 --filter nearest --standard bt709</qatest>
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
