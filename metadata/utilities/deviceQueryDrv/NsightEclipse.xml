<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>deviceQueryDrv</name>
  <title>Device Query Through the Driver</title>
  <description>
    Lists each device's properties with raw driver calls and a table of attribute numbers, and
    checks that it gives back the data that it is sent.
  </description>
  <type>exe</type>
  <primary_file>crates/utilities/device_query_drv/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuDriverGetVersion</driver>
    <driver>cuDeviceGetCount</driver>
    <driver>cuDeviceGetName</driver>
    <driver>cuDeviceGetUuid</driver>
    <driver>cuDeviceGetPCIBusId</driver>
    <driver>cuDeviceTotalMem</driver>
    <driver>cuDeviceGetAttribute</driver>
    <driver>cuDeviceCanAccessPeer</driver>
    <driver>cuMemAlloc</driver>
    <driver>cuMemcpyHtoD</driver>
    <driver>cuMemcpyDtoH</driver>
    <driver>cuMemFree</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Driver API</concept>
    <concept level="basic">Device Query</concept>
  </keyconcepts>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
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
