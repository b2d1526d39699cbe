<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.example</groupId>
    <artifactId>parallel</artifactId>
    <version>1</version>
    <relativePath>..</relativePath>
  </parent>
  <artifactId>empty</artifactId>
</project>
