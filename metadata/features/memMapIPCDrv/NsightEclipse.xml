<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>memMapIPCDrv</name>
  <title>Physical Memory That Processes Share</title>
  <description>
    A parent exports pieces of physical memory as file descriptors. Each of its workers, one for
    each GPU, maps them side by side at addresses of its own, and marks every piece in turn. It
    has run on one GPU and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/features/mem_map_ipc_drv/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuMemGetAllocationGranularity</driver>
    <driver>cuMemCreate</driver>
    <driver>cuMemRelease</driver>
    <driver>cuMemExportToShareableHandle</driver>
    <driver>cuMemImportFromShareableHandle</driver>
    <driver>cuMemAddressReserve</driver>
    <driver>cuMemMap</driver>
    <driver>cuMemSetAccess</driver>
    <driver>cuMemUnmap</driver>
    <driver>cuMemAddressFree</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Driver API</concept>
    <concept level="basic">Virtual Memory Management</concept>
    <concept level="basic">InterProcess Communication</concept>
  </keyconcepts>
  <keywords>
    <keyword>IPC</keyword>
    <keyword>cuMemMap</keyword>
    <keyword>virtual memory</keyword>
    <keyword>not under initcheck: it faults on a copy to shareable memory, in CUDA C++ too</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>IPC</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 300007 --workers 3</qatest>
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
  </supported_envs>
</entry>
