<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>vectorAddMMAP</name>
  <title>Vector Addition on Mapped Memory</title>
  <description>
    Builds each vector by hand: it reserves addresses, makes stripes of physical memory on the GPU
    and its peers, maps them side by side and grants access. The kernel sees one array. It has run
    on one GPU and on several CPU devices.
  </description>
  <type>exe</type>
  <primary_file>crates/introduction/vector_add_mmap/src/main.rs</primary_file>
  <cuda_api_list>
    <driver>cuMemGetAllocationGranularity</driver>
    <driver>cuMemAddressReserve</driver>
    <driver>cuMemCreate</driver>
    <driver>cuMemMap</driver>
    <driver>cuMemRelease</driver>
    <driver>cuMemSetAccess</driver>
    <driver>cuMemUnmap</driver>
    <driver>cuMemAddressFree</driver>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">CUDA Driver API</concept>
    <concept level="basic">Vector Addition</concept>
    <concept level="basic">Virtual Memory Management</concept>
  </keyconcepts>
  <keywords>
    <keyword>cuMemMap</keyword>
    <keyword>virtual memory</keyword>
  </keywords>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--n 3000001 --stripes 5</qatest>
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
