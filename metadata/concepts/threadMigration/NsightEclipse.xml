<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>threadMigration</name>
  <title>A Context That Moves Between Threads</title>
  <description>
    Host threads each push a GPU's context, allocate and launch in it, and pop it again. Each
    launches twice: with an array of pointers to the arguments, and with all of them packed in one
    buffer. It has run on one GPU and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/thread_migration/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuCtxPushCurrent</driver>
    <driver>cuCtxPopCurrent</driver>
    <driver>cuCtxGetCurrent</driver>
    <driver>cuLaunchKernel</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Driver API</concept>
    <concept level="basic">Multithreading</concept>
  </keyconcepts>
  <keywords>
    <keyword>contexts</keyword>
    <keyword>threads</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>-numthreads=15 -qatest -noprompt</qatest>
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
