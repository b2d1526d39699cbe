<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opencdc4j</groupId>
    <artifactId>opencdc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opencdc-dialects</artifactId>
  <description>Readers and writers of the JSON dialects.</description>

  <properties>
    <module.name>dev.opencdc4j.dialects</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-model</artifactId>
    </dependency>
  </dependencies>
</project>
