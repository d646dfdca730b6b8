<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cdpQuadtree</name>
  <title>Building a Quadtree (CUDA Dynamic Parallelism)</title>
  <description>
    A block sorts the points of its square into four quadrants, and launches a block for each.
    The tree of launches grows deep only where the points are dense, and can be drawn as an SVG.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cdp_quadtree/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaDeviceSetLimit</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaEventCreate</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Cooperative Groups</concept>
    <concept level="advanced">CUDA Dynamic Parallelism</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>quadtree</keyword>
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
    <qatest></qatest>
    <qatest>--pattern uniform --points 10001</qatest>
    <qatest>--pattern coincident --points 1001 --levels 24</qatest>
    <qatest>--points 1</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
