<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist-benchmark</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>joist-benchmark-library</artifactId>
  <description>The benchmark's work in Joist's library, on plain Beam's elements and runner.</description>

  <dependencies>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-runner-local</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.beam</groupId>
      <artifactId>beam-runners-direct-java</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.joist</groupId>
      <artifactId>joist-benchmark-beam</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
