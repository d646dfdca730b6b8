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
  <keywords>
    <keyword>not under synccheck in producer: it misreads a barrier that waits for a copy, in CUDA C++ too</keyword>
    <keyword>not under racecheck in hand_over: it does not know that a flag and fences give an order</keyword>
  </keywords>
</entry>
