<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>streamOrderedAllocationIPC</name>
  <title>Memory Pools That Processes Share</title>
  <description>
    A parent exports memory pools as file descriptors, and a buffer from each as a handle. Its
    workers, one for each GPU, import them all and sign every buffer in turn. It has run on one
    GPU and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/stream_ordered_allocation_ipc/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMemPoolCreate</toolkit>
    <toolkit>cudaMemPoolDestroy</toolkit>
    <toolkit>cudaMallocFromPoolAsync</toolkit>
    <toolkit>cudaMemPoolExportToShareableHandle</toolkit>
    <toolkit>cudaMemPoolImportFromShareableHandle</toolkit>
    <toolkit>cudaMemPoolExportPointer</toolkit>
    <toolkit>cudaMemPoolImportPointer</toolkit>
    <toolkit>cudaMemPoolSetAccess</toolkit>
    <toolkit>cudaMemPoolGetAccess</toolkit>
    <toolkit>cudaMemcpy</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
    <concept level="basic">InterProcess Communication</concept>
  </keyconcepts>
  <keywords>
    <keyword>IPC</keyword>
    <keyword>memory pools</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 100003 --workers 3</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>6.0</from>
  </supported_sm_architectures>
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
  </supported_envs>
</entry>
