<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>bug_gallery</name>
  <title>Bug gallery</title>
  <description>
    Runs one small broken program, to show what is said about it. It uses the CPU device unless
    --device names a GPU.
  </description>
  <required_dependencies>
    <dependency>MBCG</dependency>
  </required_dependencies>
  <supported_sm_architectures>
    <from>6.0</from>
  </supported_sm_architectures>
</entry>
