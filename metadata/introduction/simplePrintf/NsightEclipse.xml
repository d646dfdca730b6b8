<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>simplePrintf</name>
  <title>Printing from a Kernel</title>
  <description>
    Each thread of a grid of 2 by 2 blocks of 2 by 2 by 2 threads prints its place and its result.
    The lines come in no set order, and only once the host waits. The sample captures them and
    checks every one.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/simple_printf/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaStreamSynchronize</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Debugging</concept>
  </keyconcepts>
  <keywords>
    <keyword>printf</keyword>
    <keyword>println</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--value -7</qatest>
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
