<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- No parent: importing this must not bring in the project's choice of Lettuce, JUnit or slf4j. -->
  <groupId>io.leaderboard</groupId>
  <artifactId>leaderboard-bom</artifactId>
  <version>2.0.0</version>
  <packaging>pom</packaging>
  <description>The versions of the published artifacts</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-redis</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-cache</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-archive-elasticsearch</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-archive-hive</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-archive-jdbc</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-ingest</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-league</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-teams</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.leaderboard</groupId>
        <artifactId>leaderboard-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <!-- There is nothing to format, but `mvn spotless:apply` needs every module to know the plugin. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
