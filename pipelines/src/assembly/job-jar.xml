<?xml version="1.0" encoding="UTF-8"?>
<!-- Flink loads the jars in a job jar's lib folder, so nothing has to be unpacked or merged. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>job</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <!-- What a Flink cluster has, or has no use for. WorkerJars leaves out the same. -->
      <excludes>
        <exclude>org.apache.flink:*</exclude>
        <exclude>org.slf4j:*</exclude>
        <exclude>org.apache.beam:beam-runners-direct-java</exclude>
        <exclude>org.apache.beam:beam-sdks-java-harness</exclude>
        <exclude>org.apache.beam:beam-sdks-java-extensions-google*</exclude>
        <exclude>*:google-cloud-*</exclude>
        <exclude>*:proto-google-cloud-*</exclude>
        <exclude>*:grpc-*</exclude>
        <exclude>org.conscrypt:*</exclude>
        <exclude>com.google.crypto.tink:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
