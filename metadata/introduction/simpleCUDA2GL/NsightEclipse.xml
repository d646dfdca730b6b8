<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleCUDA2GL</name>
  <title>A Kernel's Picture Reaches OpenGL</title>
  <description>
    A kernel paints interfering waves, and OpenGL shows them. The picture goes through a mapped
    pixel buffer, or by a copy on the GPU into a mapped texture.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_cuda2gl/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
    <toolkit>cudaGraphicsGLRegisterImage</toolkit>
    <toolkit>cudaGraphicsSubResourceGetMappedArray</toolkit>
    <toolkit>cudaMemcpyToArray</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Graphics Interop</concept>
    <concept level="basic">Image Processing</concept>
    <concept level="basic">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>OpenGL</keyword>
    <keyword>pixel buffer</keyword>
    <keyword>PBO</keyword>
    <keyword>texture</keyword>
  </keywords>
  <scopes>
    <scope>2:Graphics Interop</scope>
    <scope>2:Image Processing</scope>
    <scope>2:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--route texture</qatest>
    <qatest>--route texture --gles --width 37 --height 19</qatest>
    <qatest>--pattern plaid --width 1 --height 1</qatest>
    <qatest>--no-graphics</qatest>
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
  </supported_envs>
</entry>
