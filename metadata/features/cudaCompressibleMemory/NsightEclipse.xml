<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>cudaCompressibleMemory</name>
  <title>Compressible Memory</title>
  <description>
    Times SAXPY on ordinary memory and on memory that the GPU may compress on its way to and from
    the L2 cache, with constant and with random data. What compression gains depends on the data.
  </description>
  <type>exe</type>
  <primary_file>crates/features/cuda_compressible_memory/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuMemGetAllocationGranularity</driver>
    <driver>cuMemCreate</driver>
    <driver>cuMemGetAllocationPropertiesFromHandle</driver>
    <driver>cuMemRelease</driver>
    <driver>cuMemAddressReserve</driver>
    <driver>cuMemMap</driver>
    <driver>cuMemSetAccess</driver>
    <driver>cuMemUnmap</driver>
    <driver>cuMemAddressFree</driver>
    <toolkit>cudaEventElapsedTime</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Driver API</concept>
    <concept level="basic">Compressible Memory</concept>
    <concept level="basic">Virtual Memory Management</concept>
  </keyconcepts>
  <keywords>
    <keyword>compression</keyword>
    <keyword>virtual memory</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 100003</qatest>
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
  </supported_envs>
</entry>
