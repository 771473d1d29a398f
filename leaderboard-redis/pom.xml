<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.leaderboard</groupId>
    <artifactId>leaderboard-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>leaderboard-redis</artifactId>
  <description>The store on Redis and Valkey</description>

  <properties>
    <module.name>io.leaderboard.redis</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lettuce</groupId>
      <artifactId>lettuce-core</artifactId>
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
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Most other modules wait for this one, and its tests mostly wait for servers. -->
          <forkCount>3</forkCount>
          <!-- Starts ClusterContractTest, the longest, early. -->
          <runOrder>alphabetical</runOrder>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Tests the jar of an earlier build, unchanged, as on another -Dlettuce.version. -->
    <profile>
      <id>built-jar</id>
      <properties>
        <maven.main.skip>true</maven.main.skip>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <classesDirectory>${project.build.directory}/${project.build.finalName}.jar</classesDirectory>
              <systemPropertyVariables>
                <expected.lettuce>${lettuce.version}</expected.lettuce>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
