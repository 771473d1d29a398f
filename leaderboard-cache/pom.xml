<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.leaderboard</groupId>
    <artifactId>leaderboard-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>leaderboard-cache</artifactId>
  <description>Snapshots of the top of a board, in the process and in the store</description>

  <properties>
    <module.name>io.leaderboard.cache</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.3.1</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.23.0</version>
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
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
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

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most other modules wait for this one, and each of its contracts uses one core. -->
          <forkCount>2</forkCount>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
