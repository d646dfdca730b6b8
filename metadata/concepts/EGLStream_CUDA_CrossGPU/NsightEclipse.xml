<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>EGLStream_CUDA_CrossGPU</name>
  <title>An EGLStream Between Two Processes</title>
  <description>
    A producer process paints frames and a consumer process inverts them, with kernels, in memory
    that an EGLStream passes back and forth. Each side checks every pixel that the other wrote. It
    needs NVIDIA's EGL, and no display.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/egl_stream_cuda_cross_gpu/src/main.rs</primary_file>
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
    <keyword>IPC</keyword>
    <keyword>processes</keyword>
    <keyword>GPU only</keyword>
    <keyword>not under memcheck: it reports the timeout by which CUDA says that no frame has returned yet</keyword>
    <keyword>not under initcheck: it takes a frame that the stream has delivered for unwritten memory</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>EGL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>-n 1 -width 1 -height 1</qatest>
    <qatest>-n 25 -width 333 -height 77 -profile -v</qatest>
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
    <env><arch>arm</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
