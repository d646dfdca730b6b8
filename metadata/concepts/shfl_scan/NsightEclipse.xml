<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>shfl_scan</name>
  <title>Prefix Sum with Warp Shuffles</title>
  <description>
    Builds a prefix sum from warp shuffles, first for a block and then for an array of any
    length. The same scan, across the rows of an image and down its columns, makes an integral
    image.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/shfl_scan/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>CUDA</keyword>
    <keyword>scan</keyword>
    <keyword>parallel prefix sum</keyword>
    <keyword>Data-Parallel Algorithms</keyword>
    <keyword>integral image</keyword>
    <keyword>shuffle</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--width 1920 --height 108</qatest>
    <qatest>--n 1 --width 1 --height 1</qatest>
    <qatest>--n 4097 --width 31 --height 33</qatest>
    <qatest>--n 1060001 --width 513 --height 65</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
  </supported_sm_architectures>
  <supported_envs>
    <env><arch>x86_64</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
    <env><arch>x86_64</arch><platform>macosx</platform></env>
    <env><arch>arm</arch></env>
    <env><arch>aarch64</arch></env>
    <env><arch>sbsa</arch></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
  </supported_envs>
</entry>
