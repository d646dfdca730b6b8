<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>MC_SingleAsianOptionP</name>
  <title>An Asian Option by Monte Carlo</title>
  <description>
    Prices a call and a put on a stock's average price. One kernel simulates the price day by day
    along many paths, and another adds up what the options pay on each.
  </description>
  <type>exe</type>
  <primary_file>crates/concepts/mc_single_asian_option_p/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaFree</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">Random Number Generator</concept>
    <concept level="basic">Monte Carlo Methods</concept>
    <concept level="basic">Computational Finance</concept>
  </keyconcepts>
  <keywords>
    <keyword>Monte Carlo</keyword>
    <keyword>Asian option</keyword>
    <keyword>Philox</keyword>
    <keyword>cuRAND device API</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>3:Computational Finance</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest></qatest>
    <qatest>--precision=double --sims=1001</qatest>
    <qatest>--sims=1</qatest>
    <qatest>--sims=2000 --block-size=1024 --seed=7 --strike 41 --days 250</qatest>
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
