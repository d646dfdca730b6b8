<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>LargeKernelParameter</name>
  <title>Large Kernel Parameters</title>
  <description>
    Gives each launch a new table of 32,000 bytes in two ways, and times both: as one parameter
    that is read in place, and as 4,000 bytes of parameters with a copy of the rest to constant
    memory.
  </description>
  <type>exe</type>
  <primary_file>crates/performance/large_kernel_parameter/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMemcpyToSymbol</toolkit>
    <toolkit>cudaLaunchKernel</toolkit>
    <toolkit>cudaDriverGetVersion</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>kernel parameters</keyword>
    <keyword>grid constant</keyword>
    <keyword>constant memory</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--launches 3</qatest>
  </qatests>
  <supported_sm_architectures>
    <from>7.0</from>
  </supported_sm_architectures>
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
