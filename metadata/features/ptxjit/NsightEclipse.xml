<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>ptxjit</name>
  <title>Compiling PTX at Run Time</title>
  <description>
    Hands a Rust kernel's PTX to the driver's compiler and linker, shows their log, and runs the
    machine code that they make. A limit on registers shows what spilling costs.
  </description>
  <type>exe</type>
  <primary_file>crates/features/ptxjit/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
    <driver>cuLinkCreate</driver>
    <driver>cuLinkAddData</driver>
    <driver>cuLinkComplete</driver>
    <driver>cuLinkDestroy</driver>
    <driver>cuModuleLoadDataEx</driver>
    <driver>cuModuleGetFunction</driver>
    <driver>cuFuncGetAttribute</driver>
    <driver>cuLaunchKernel</driver>
    <driver>cuModuleUnload</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">CUDA Driver API</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>Advanced Topics</keyword>
    <keyword>JIT</keyword>
    <keyword>GPU only</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--rows 1001 --max-registers 32</qatest>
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
