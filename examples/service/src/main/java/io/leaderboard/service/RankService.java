package io.leaderboard.service;

import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

/** The application. Its boards and rules are in application.yml. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(RankProperties.class)
class RankService {}
