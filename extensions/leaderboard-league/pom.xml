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

  <artifactId>leaderboard-league</artifactId>
  <description>Leagues: cohorts, tiers, promotion and demotion</description>

  <properties>
    <module.name>io.leaderboard.league</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-cache</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Gives results their JSON shape where the application has Jackson. -->
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
      <version>${jackson.annotations.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
