<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE entry SYSTEM "SamplesInfo.dtd">
<entry>
  <name>mathAccuracy</name>
  <title>Accuracy of the mathematical functions</title>
  <description>
    Measures the worst error of each function of the device library, and holds it to its bound.
  </description>
</entry>
