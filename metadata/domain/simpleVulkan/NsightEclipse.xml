<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleVulkan</name>
  <title>A Kernel Writes a Vulkan Vertex Buffer</title>
  <description>
    Animates sine waves on a pond. Vulkan allocates a buffer of heights and CUDA imports it. For each
    frame a kernel writes the heights and Vulkan draws them, in turns that semaphores order.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/simple_vulkan/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaImportExternalMemory</toolkit>
    <toolkit>cudaExternalMemoryGetMappedBuffer</toolkit>
    <toolkit>cudaDestroyExternalMemory</toolkit>
    <toolkit>cudaImportExternalSemaphore</toolkit>
    <toolkit>cudaWaitExternalSemaphoresAsync</toolkit>
    <toolkit>cudaSignalExternalSemaphoresAsync</toolkit>
    <toolkit>cudaDestroyExternalSemaphore</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">CUDA Vulkan Interop</concept>
    <concept level="advanced">External Memory</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Vulkan</keyword>
    <keyword>vertex buffer</keyword>
    <keyword>sine wave</keyword>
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
    <qatest>--semaphores binary</qatest>
    <qatest>--mesh 37 --frames 20</qatest>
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
