<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist-benchmark</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>joist-benchmark-spark</artifactId>
  <description>The benchmark's work in Spark SQL.</description>

  <properties>
    <add-opens>
      --add-opens java.base/sun.nio.ch=ALL-UNNAMED --add-opens java.base/java.nio=ALL-UNNAMED
      --add-opens java.base/sun.util.calendar=ALL-UNNAMED
    </add-opens>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>4.1.4</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <!-- Beam's Spark runner needs it. -->
      <artifactId>spark-streaming_2.13</artifactId>
      <version>4.1.4</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.iceberg</groupId>
      <artifactId>iceberg-spark-runtime-4.1_2.13</artifactId>
      <version>${iceberg.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-avro_2.13</artifactId>
      <version>4.1.4</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
