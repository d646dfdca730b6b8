<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>randomFog</name>
  <title>Random Numbers as Clouds of Points</title>
  <description>
    Shows cuRAND's pseudorandom and quasirandom numbers as a ball, a shell, a cube or a plane of
    points. It measures how evenly each generator fills space.
  </description>
  <type>exe</type>
  <primary_file>crates/libraries/random_fog/src/main.rs</primary_file>
  <cuda_api_list>
    <toolkit>cudaGraphicsGLRegisterBuffer</toolkit>
    <toolkit>cudaGraphicsMapResources</toolkit>
    <toolkit>cudaGraphicsResourceGetMappedPointer</toolkit>
    <toolkit>cudaGraphicsUnmapResources</toolkit>
  </cuda_api_list>
  <keyconcepts>
    <concept level="basic">3D Graphics</concept>
    <concept level="basic">CURAND Library</concept>
  </keyconcepts>
  <keywords>
    <keyword>CUDA</keyword>
    <keyword>random numbers</keyword>
    <keyword>Sobol</keyword>
    <keyword>XORWOW</keyword>
    <keyword>OpenGL</keyword>
  </keywords>
  <scopes>
    <scope>1:CUDA Basic Topics</scope>
  </scopes>
  <devicecompilation>whole</devicecompilation>
  <required_dependencies>
    <dependency>X11</dependency>
    <dependency>GL</dependency>
    <dependency>CURAND</dependency>
  </required_dependencies>
  <qatests>
    <qatest>-qatest</qatest>
    <qatest>--points 1 --frames 1</qatest>
    <qatest>--generator sobol --shape cube --dimensions 2 --skip 5 --points 10001 --gles</qatest>
    <qatest>--numbers kernels --generator scrambled --dimensions 7 --points 1001 --frames 1</qatest>
    <qatest>--no-graphics</qatest>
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
  </supported_envs>
</entry>
