<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opencdc4j</groupId>
    <artifactId>opencdc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opencdc-kafka</artifactId>
  <description>Kafka serdes, validation in producers, and the converter for Kafka Connect.</description>

  <properties>
    <module.name>dev.opencdc4j.kafka</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-dialects</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-schemas</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-avro-bridge</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-api</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/connect-plugin.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
