<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>dxtc</name>
  <title>DXT1 Texture Compression</title>
  <description>
    Compresses a picture to DXT1 (BC1), the format of half a byte for each pixel that GPUs read
    directly, and writes a DDS file. For each tile of 16 pixels it tries every way to cluster the
    colours along their principal axis.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/dxtc/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">Image Compression</concept>
  </keyconcepts>
  <keywords>
    <keyword>Texture Compression</keyword>
    <keyword>DXTC</keyword>
    <keyword>DXT1</keyword>
    <keyword>BC1</keyword>
    <keyword>S3TC</keyword>
    <keyword>DDS</keyword>
    <keyword>cluster fit</keyword>
    <keyword>power method</keyword>
    <keyword>covariance</keyword>
    <keyword>least squares</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Data Compression</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 37 --height 21</qatest>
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
