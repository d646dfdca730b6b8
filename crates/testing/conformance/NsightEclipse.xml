<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>conformance</name>
  <title>Conformance suite</title>
  <description>
    Runs every primitive of the device library, and the driver behaviour that samples rely on. A GPU
    and the CPU device are held to the same expected values.
  </description>
  <required_dependencies>
    <dependency>MBCG</dependency>
  </required_dependencies>
  <supported_sm_architectures>
    <from>6.0</from>
  </supported_sm_architectures>
</entry>
