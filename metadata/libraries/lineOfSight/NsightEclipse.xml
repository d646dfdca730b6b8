<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>lineOfSight</name>
  <title>Line of Sight</title>
  <description>
    Finds what an observer on a terrain can see, along one ray or in all directions. A kernel
    reads heights from a texture, and a scan with the maximum operator gives the horizon at each
    step. It calls simt_algorithms, which takes the place of Thrust.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/line_of_sight/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMallocArray</toolkit>
    <toolkit>cudaFreeArray</toolkit>
    <toolkit>cudaCreateTextureObject</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Data-Parallel Algorithms</concept>
  </keyconcepts>
  <keywords>
    <keyword>Line of sight</keyword>
    <keyword>viewshed</keyword>
    <keyword>height map</keyword>
    <keyword>parallel scan primitive</keyword>
    <keyword>segmented scan</keyword>
    <keyword>texture</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Data-Parallel Algorithms</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>--width 10000 --height 100 --from 0,50 --to 9999,50</qatest>
    <qatest>--width 101 --height 77 --viewshed</qatest>
    <qatest>--width 2 --height 1</qatest>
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
