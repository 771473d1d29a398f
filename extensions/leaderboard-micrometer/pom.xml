<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.leaderboard</groupId>
    <artifactId>leaderboard-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>leaderboard-micrometer</artifactId>
  <description>Metrics of boards, stores and caches for Micrometer</description>

  <properties>
    <module.name>io.leaderboard.micrometer</module.name>
    <!-- The oldest that is supported: Spring Boot 3.5's. -->
    <micrometer.version>1.15.12</micrometer.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>${micrometer.version}</version>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-cache</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-ingest</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-kafka</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>${micrometer.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
