<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>recursiveGaussian</name>
  <title>Recursive Gaussian Filter</title>
  <description>
    Blurs a picture, or takes its smoothed derivatives, with Deriche's recursive filter, whose work
    does not depend on the blur's width. It filters columns, transposes, and filters columns again.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/recursive_gaussian/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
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
    <keyword>Gaussian blur</keyword>
    <keyword>Deriche</keyword>
    <keyword>IIR filter</keyword>
    <keyword>transpose</keyword>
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
    <qatest>-sigma=22 -threads=32 --edge border -benchmark --width 101 --height 67</qatest>
    <qatest>--sigma 2 --order 1 --order-down 2 --width 67 --height 101</qatest>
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
