<?xml version="1.0" encoding="UTF-8"?>
<!-- The command: its jar, and the launcher beside it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>bin</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <baseDirectory>opencdc-${project.version}</baseDirectory>
  <files>
    <file>
      <source>opencdc</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/opencdc.jar</source>
      <fileMode>0644</fileMode>
    </file>
  </files>
</assembly>
