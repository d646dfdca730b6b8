<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cdpBezierTessellation</name>
  <title>Bezier Line Tessellation (CUDA Dynamic Parallelism)</title>
  <description>
    One GPU thread for each curve decides how many vertices the curve needs, allocates them on
    the device heap, and launches a child grid to compute them. The host never learns the sizes
    in advance.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cdp_bezier_tessellation/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">CUDA Dynamic Parallelism</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>device heap</keyword>
    <keyword>tessellation</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>separate</devicecompilation>
  <libraries>
    <library>cudadevrt</library>
  </libraries>
  <required_dependencies>
    <dependency>CDP</dependency>
  </required_dependencies>
  <qatests>
    <qatest>--lines 256</qatest>
    <qatest>--lines 1</qatest>
    <qatest>--lines 5000</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <sm-arch>sm35</sm-arch>
  <sm-arch>sm37</sm-arch>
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
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
