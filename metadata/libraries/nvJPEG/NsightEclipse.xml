<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>nvJPEG</name>
  <title>Decoding JPEG Files</title>
  <description>
    Decodes a folder of JPEG files into the device's memory with nvJPEG: one at a time, in a
    pipeline of three phases, and in batches.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/nv_jpeg/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreateWithFlags</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">NVJPEG Library</concept>
    <concept level="basic">Image Decoding</concept>
  </keyconcepts>
  <keywords>
    <keyword>Image Decoding</keyword>
    <keyword>GPU only</keyword>
    <keyword>not under initcheck: it reports reads inside nvJPEG's own kernel</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>NVJPEG</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-b 3 -t 20 -w 2 -fmt bgri</qatest>
    <qatest>-pipelined -fmt yuv</qatest>
    <qatest>-batched -b 8 -fmt rgbi</qatest>
    <qatest>-fmt bgr</qatest>
    <qatest>-fmt y</qatest>
    <qatest>-fmt unchanged</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>3.5</from>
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
    <env><platform>windows</platform></env>
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><platform>qnx</platform></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
