<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>freeImageInteropNPP</name>
  <title>An Image Library beside NPP</title>
  <description>
    Moves a bitmap of an image library into pitched memory, filters it with NPP, and hands the
    result back. The image crate takes the place of FreeImage.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/free_image_interop_npp/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMallocPitch</toolkit>
    <toolkit>cudaMemcpy2D</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaStreamCreate</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">NPP Library</concept>
    <concept level="basic">Image Processing</concept>
  </keyconcepts>
  <keywords>
    <keyword>Image Processing</keyword>
    <keyword>GPU only</keyword>
    <keyword>not under initcheck: it reports reads inside NPP's own kernel</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Image Processing</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>NPP</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--width 7 --height 7</qatest>
    <qatest>--width 1001 --height 77</qatest>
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
