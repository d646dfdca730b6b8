<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>EGLStream_CUDA_Interop</name>
  <title>Video Frames Through an EGLStream</title>
  <description>
    Sends frames from one CUDA context to another through an EGLStream, in planar YUV 4:2:0 and in
    ARGB, from pitched memory and from arrays. It needs NVIDIA's EGL, and no display.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/egl_stream_cuda_interop/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuEGLStreamConsumerConnect</driver>
    <driver>cuEGLStreamProducerConnect</driver>
    <driver>cuEGLStreamProducerPresentFrame</driver>
    <driver>cuEGLStreamConsumerAcquireFrame</driver>
    <driver>cuGraphicsResourceGetMappedEglFrame</driver>
    <driver>cuEGLStreamConsumerReleaseFrame</driver>
    <driver>cuEGLStreamProducerReturnFrame</driver>
    <driver>cuEGLStreamProducerDisconnect</driver>
    <driver>cuEGLStreamConsumerDisconnect</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">EGLStreams Interop</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>EGL</keyword>
    <keyword>EGLStream</keyword>
    <keyword>YUV</keyword>
    <keyword>video</keyword>
    <keyword>GPU only</keyword>
    <keyword>not under initcheck: it takes a frame that the stream has delivered for unwritten memory</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>EGL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--width 2 --height 2 --frames 1</qatest>
    <qatest>--width 1282 --height 34 --frames 7</qatest>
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
    <env><arch>aarch64</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
