<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>vulkanImageCUDA</name>
  <title>Kernels Blur a Mipmapped Vulkan Image</title>
  <description>
    Blurs every mip level of a picture with a box filter whose radius sweeps. CUDA imports two Vulkan
    images, reads one through textures and writes the other through surfaces, and Vulkan draws that.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/vulkan_image_cuda/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaImportExternalMemory</toolkit>
    <toolkit>cudaExternalMemoryGetMappedMipmappedArray</toolkit>
    <toolkit>cudaDestroyExternalMemory</toolkit>
    <toolkit>cudaImportExternalSemaphore</toolkit>
    <toolkit>cudaWaitExternalSemaphoresAsync</toolkit>
    <toolkit>cudaSignalExternalSemaphoresAsync</toolkit>
    <toolkit>cudaDestroyExternalSemaphore</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
    <toolkit>cudaCreateSurfaceObject</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">CUDA Vulkan Interop</concept>
    <concept level="advanced">Image Processing</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Vulkan</keyword>
    <keyword>mipmap</keyword>
    <keyword>box filter</keyword>
    <keyword>semaphore</keyword>
    <keyword>window</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:CUDA Vulkan Interop</scope>
    <scope>2:Graphics Interop</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>VULKAN</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--size 1 --frames 1</qatest>
    <qatest>--size 75 --radius 40</qatest>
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
    <env><arch>aarch64</arch></env>
    <env><arch>sbsa</arch></env>
  </supported_envs>
</entry>
