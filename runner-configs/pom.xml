<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>joist-runner-configs</artifactId>
  <description>Runner profiles, the local cluster configuration and template metadata.</description>

  <build>
    <resources>
      <resource>
        <directory>profiles</directory>
        <targetPath>dev/joist/profiles</targetPath>
      </resource>
    </resources>
  </build>
</project>
