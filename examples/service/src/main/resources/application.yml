leaderboard:
  # The boards are kept in Redis if spring.data.redis is set, and in memory otherwise.
  cached: true
  redis:
    timeout: 2s
  cache:
    check-version-every: 500ms
    timeout: 1s
  # For a large board: mirrored: true and exact-top: 100000 under the board.
  boards:
    content_hot_202509:
      shards: 1
    gifts:
      shards: 1
  # A board's pipeline scores the updates that bring no scoreDelta.
  pipelines:
    content_hot_202509:
      rules: content_hot_202509 = LIKE * 2 + PURCHASE * 10 + BATTLE * 5
    gifts:
      rules: gifts = LIKE + PURCHASE * 50 + BATTLE * 10

rank:
  max-subscribers: 5000
  names:
    content_123: Ten-minute noodles

server:
  address: 127.0.0.1
  port: 8080
  tomcat:
    connection-timeout: 20s

spring:
  main.banner-mode: "off"
  # Errors that no controller sees get their envelope from EnvelopeValve.
  autoconfigure.exclude: org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
  servlet.multipart.enabled: false
  mvc.formcontent.filter.enabled: false
  data.redis.repositories.enabled: false

management:
  endpoints.web.exposure.include: health, prometheus
  # The leaderboard indicator covers Redis, and this one would look for a server even with store: memory.
  health.redis.enabled: false

logging.level.root: warn
