<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleVulkanMMAP</name>
  <title>Vulkan Draws from CUDA's Virtual Memory</title>
  <description>
    Estimates pi from random points, and draws them. CUDA allocates their memory with the virtual
    memory API and exports it, and Vulkan imports it as vertex buffers.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/simple_vulkan_mmap/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuMemGetAllocationGranularity</driver>
    <driver>cuMemCreate</driver>
    <driver>cuMemExportToShareableHandle</driver>
    <toolkit>cudaImportExternalSemaphore</toolkit>
    <toolkit>cudaWaitExternalSemaphoresAsync</toolkit>
    <toolkit>cudaSignalExternalSemaphoresAsync</toolkit>
    <toolkit>cudaDestroyExternalSemaphore</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Graphics Interop</concept>
    <concept level="advanced">CUDA Vulkan Interop</concept>
    <concept level="advanced">MMAP</concept>
    <concept level="advanced">Monte Carlo</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Vulkan</keyword>
    <keyword>cuMemMap</keyword>
    <keyword>Monte Carlo</keyword>
    <keyword>semaphore</keyword>
    <keyword>window</keyword>
    <keyword>not under initcheck: a copy to shareable memory fails under it, with error 719</keyword>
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
    <qatest>--points 1 --frames 1</qatest>
    <qatest>--points 1001 --frames 20</qatest>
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
