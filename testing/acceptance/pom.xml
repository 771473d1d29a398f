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

  <artifactId>leaderboard-acceptance</artifactId>
  <description>Tests across all modules: bad input, the stored formats of each release, the manual. Not published</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-redis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-cache</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-ingest</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-league</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-teams</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-kafka</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-archive-jdbc</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-archive-elasticsearch</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-archive-hive</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.leaderboard</groupId>
      <artifactId>leaderboard-micrometer</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>test</scope>
    </dependency>
    <!-- Jackson 2 comes with the Elasticsearch archive. -->
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.1.8</version>
      <scope>test</scope>
    </dependency>
    <!-- For one snippet of the manual. -->
    <dependency>
      <groupId>com.xuxueli</groupId>
      <artifactId>xxl-job-core</artifactId>
      <version>2.5.0</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- No input may need more, and running out ends the run even where the error is caught. -->
          <argLine>-XX:TieredStopAtLevel=${tests.compilerLevel} -XX:+UseSerialGC -Xmx64m -XX:+ExitOnOutOfMemoryError</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
