<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>differential</name>
  <title>Ordinary Rust in a kernel</title>
  <description>
    Runs hundreds of small functions on a device, and holds each to the host, bit for bit.
  </description>
</entry>
