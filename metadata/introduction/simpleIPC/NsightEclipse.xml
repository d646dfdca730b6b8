<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simpleIPC</name>
  <title>Processes That Share Device Memory</title>
  <description>
    Several processes open one buffer on the device and pass its pieces along in turn. Each
    appends its digit to every number, and interprocess events keep them in order.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_ipc/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGetDeviceProperties</toolkit>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaIpcGetMemHandle</toolkit>
    <toolkit>cudaIpcOpenMemHandle</toolkit>
    <toolkit>cudaIpcCloseMemHandle</toolkit>
    <toolkit>cudaEventCreateWithFlags</toolkit>
    <toolkit>cudaIpcGetEventHandle</toolkit>
    <toolkit>cudaIpcOpenEventHandle</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaStreamWaitEvent</toolkit>
    <toolkit>cudaStreamSynchronize</toolkit>
    <toolkit>cudaEventDestroy</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Systems Integration</concept>
    <concept level="basic">InterProcess Communication</concept>
  </keyconcepts>
  <keywords>
    <keyword>GPGPU</keyword>
    <keyword>IPC</keyword>
    <keyword>not under initcheck: it does not see another process's writes</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
    <scope>1:CUDA Systems Integration</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>IPC</dependency>
  </required_dependencies>
  <qatests>
    <qatest></qatest>
    <qatest>--n 100003 --workers 2 --pieces 7</qatest>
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
    <env><arch>ppc64le</arch><platform>linux</platform></env>
    <env><platform>windows7</platform></env>
  </supported_envs>
</entry>
