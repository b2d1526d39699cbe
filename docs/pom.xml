<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.opencdc4j</groupId>
    <artifactId>opencdc-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>opencdc-docs</artifactId>
  <description>Compiles and runs the Java samples of the manual. Not published.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-dialects</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-schemas</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-codegen</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-avro-bridge</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-conformance-tests</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.opencdc4j</groupId>
      <artifactId>opencdc-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-streams</artifactId>
      <version>${kafka.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.rocksdb</groupId>
          <artifactId>rocksdbjni</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Avro logs through SLF4J, which would otherwise complain on standard error. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <groupId>dev.opencdc4j</groupId>
        <artifactId>opencdc-codegen-maven-plugin</artifactId>
        <version>${project.version}</version>
        <executions>
          <execution>
            <phase>generate-test-sources</phase>
            <goals>
              <goal>generate</goal>
            </goals>
            <configuration>
              <packageName>com.example.shop.tables</packageName>
              <sources>../examples/quickstart/src/main/opencdc</sources>
              <testSources>true</testSources>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
