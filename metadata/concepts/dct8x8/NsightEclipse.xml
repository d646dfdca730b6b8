<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>dct8x8</name>
  <title>The Discrete Cosine Transform of JPEG</title>
  <description>
    Takes the discrete cosine transform of each 8 by 8 block of a picture, quantises it as JPEG
    does, and transforms it back: as a matrix product, factorised, and factorised in 16-bit fixed
    point.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/dct8x8/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaMemcpyToSymbol</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">Video Compression</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Image Processing</keyword>
    <keyword>DCT</keyword>
    <keyword>Discrete Cosine Transform</keyword>
    <keyword>JPEG</keyword>
    <keyword>quantisation</keyword>
    <keyword>fixed point</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Data Compression</scope>
    <scope>2:Video Codecs</scope>
    <scope>2:Computer Vision</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 75 --height 41 --quality 90</qatest>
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
