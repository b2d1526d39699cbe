<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>parent</artifactId>
    <version>1</version>
    <relativePath>../parent</relativePath>
  </parent>
  <artifactId>parallel</artifactId>
  <packaging>pom</packaging>
  <modules>
    <module>migrations</module>
    <module>catalog</module>
    <module>choices</module>
    <module>empty</module>
  </modules>
</project>
