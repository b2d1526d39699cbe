<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opencdc4j</groupId>
    <artifactId>opencdc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opencdc-schemas</artifactId>
  <description>JSON Schemas of every dialect and table, and the validator.</description>

  <properties>
    <module.name>dev.opencdc4j.schemas</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-dialects</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.erosb</groupId>
      <artifactId>everit-json-schema</artifactId>
      <version>1.14.6</version>
    </dependency>
    <!-- Writes published/ from the descriptions among the tests. -->
    <dependency>
      <groupId>com.github.victools</groupId>
      <artifactId>jsonschema-generator</artifactId>
      <version>5.0.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>published</directory>
        <targetPath>dev/opencdc4j/schemas</targetPath>
      </resource>
    </resources>
  </build>
</project>
