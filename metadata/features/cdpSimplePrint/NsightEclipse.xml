<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cdpSimplePrint</name>
  <title>A Tree of Launches (CUDA Dynamic Parallelism)</title>
  <description>
    Each thread of a kernel launches the same kernel again, down to a chosen depth. Every block
    prints who launched it, and the host checks the whole family tree.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cdp_simple_print/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Dynamic Parallelism</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>CDP</keyword>
    <keyword>GPGPU</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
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
    <qatest>--depth 1</qatest>
    <qatest>--depth 8</qatest>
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
