<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>FDTD3d</name>
  <title>Finite Differences in Three Dimensions</title>
  <description>
    Steps a volume through time with a 25-point stencil, which by default spreads heat: from
    global memory, with a tile in shared memory and a queue in registers, and with planes that are
    copied ahead of the arithmetic.
  </description>
  <type>exe</type>
  <primary_file>crates/domain/fdtd3d/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaMalloc</toolkit>
    <toolkit>cudaMemcpy</toolkit>
    <toolkit>cudaEventRecord</toolkit>
    <toolkit>cudaEventElapsedTime</toolkit>
    <toolkit>cudaFree</toolkit>
    <toolkit>cudaMemcpyToSymbol</toolkit>
    <toolkit>cudaOccupancyMaxActiveBlocksPerMultiprocessor</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="advanced">Performance Strategies</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>finite difference</keyword>
    <keyword>fdtd</keyword>
    <keyword>stencil</keyword>
    <keyword>differential equation</keyword>
    <keyword>pde</keyword>
    <keyword>heat equation</keyword>
    <keyword>asynchronous copy</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Advanced Topics</scope>
    <scope>1:Performance Strategies</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <qatests>
    <qatest>-qatest</qatest>
    <qatest>-dimx=1 -dimy=1 -dimz=1</qatest>
    <qatest>-dimx=70 -dimy=21 -dimz=45 -radius=4 -timesteps=2 -block-size=128</qatest>
    <qatest>--dimx 35 --dimy 18 --dimz 9 --coefficients 0.5,-0.2,0.3,0.1,-0.4</qatest>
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
