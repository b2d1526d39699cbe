<?xml version="1.0" encoding="UTF-8"?>
<!-- One folder for a Connect worker's plugin.path. The worker has Kafka and SLF4J, and the converter validates nothing. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>connect-plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <dependencySets>
    <dependencySet>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>com.github.erosb:everit-json-schema</exclude>
        <exclude>dev.opencdc4j:opencdc-schemas</exclude>
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
