<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>stereoDisparity</name>
  <title>Stereo Disparity by Block Matching</title>
  <description>
    Finds how far each pixel has moved between the two pictures of a stereo pair, which tells its
    depth. It compares windows of 17 by 17 pixels with an instruction that sums the absolute
    differences of four bytes.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/stereo_disparity/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Image Processing</concept>
    <concept level="advanced">Video Intrinsics</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>stereo</keyword>
    <keyword>disparity</keyword>
    <keyword>depth</keyword>
    <keyword>block matching</keyword>
    <keyword>SAD</keyword>
    <keyword>SIMD</keyword>
    <keyword>vabsdiff4</keyword>
    <keyword>running sum</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--width 1 --height 1</qatest>
    <qatest>--width 131 --height 35 --min-disparity -5 --max-disparity 40</qatest>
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
