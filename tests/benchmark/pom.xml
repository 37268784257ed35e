<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.joist</groupId>
    <artifactId>joist</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>joist-benchmark</artifactId>
  <packaging>pom</packaging>
  <description>Times Joist beside its peers. A module for each peer keeps their classpaths apart.</description>

  <modules>
    <!-- Built here too, so that the library's rows time this checkout with nothing installed. -->
    <module>../../transforms</module>
    <module>../../pipelines/local</module>
    <module>harness</module>
    <module>beam</module>
    <module>duckdb</module>
    <module>hadoop</module>
    <module>library</module>
    <module>spark</module>
  </modules>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/classpath</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
