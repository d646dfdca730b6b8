<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>nvJPEG_encoder</name>
  <title>Encoding JPEG Files</title>
  <description>
    Decodes a folder of JPEG files with nvJPEG and encodes them again, at another quality and chroma
    subsampling. The pixels stay on the device in between.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/nv_jpeg_encoder/src/main.rs</primary_file>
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
    <concept level="basic">Image Encoding</concept>
  </keyconcepts>
  <keywords>
    <keyword>Image Encoding</keyword>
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
    <qatest>-q 95 -s 444 -fmt rgb -huf 1</qatest>
    <qatest>-q 30 -s 422 -fmt bgri</qatest>
    <qatest>-s 440 -fmt bgr</qatest>
    <qatest>-s 411 -fmt rgbi</qatest>
    <qatest>-s 410</qatest>
    <qatest>-s 400</qatest>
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
