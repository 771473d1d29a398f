rule_files: [rules.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'leaderboard_cache_reads_total{cache="bad",layer="local",result="hit"}', values: 0+8900x120}
      - {series: 'leaderboard_cache_reads_total{cache="bad",layer="local",result="miss"}', values: 0+1100x120}
      - {series: 'leaderboard_cache_reads_total{cache="good",layer="local",result="hit"}', values: 0+9100x120}
      - {series: 'leaderboard_cache_reads_total{cache="good",layer="local",result="miss"}', values: 0+900x120}
      - {series: 'leaderboard_cache_reads_total{cache="idle",layer="local",result="hit"}', values: 0+0x120}
      - {series: 'leaderboard_cache_reads_total{cache="idle",layer="local",result="miss"}', values: 0+2x120}
      - {series: 'leaderboard_cache_degraded_total{cache="bad",freshness="stale"}', values: 0+5000x120}
      - {series: 'leaderboard_cache_degraded_total{cache="good",freshness="stale"}', values: 0+10x120}
      - {series: 'leaderboard_cache_breaker{cache="bad",state="closed"}', values: 0+0x120}
      - {series: 'leaderboard_cache_breaker{cache="good",state="closed"}', values: 1+0x120}
      - {series: 'leaderboard_shard_members{board="bad",shard="0"}', values: 1000001+0x120}
      - {series: 'leaderboard_shard_members{board="good",shard="0"}', values: 1000000+0x120}
      - {series: 'leaderboard_writes_total{board="bad",outcome="failed",reason="unavailable"}', values: 0+5x120}
      - {series: 'leaderboard_writes_total{board="good",outcome="applied",reason="none"}', values: 0+5x120}
      - {series: 'leaderboard_housekeeping_lag_seconds{board="bad"}', values: 0+60x120}
      - {series: 'leaderboard_housekeeping_lag_seconds{board="good"}', values: 59+0x120}
      - {series: 'leaderboard_archive_lag_seconds{board="bad"}', values: 0+60x120}
      - {series: 'leaderboard_archive_lag_seconds{board="good"}', values: 59+0x120}
      - {series: 'leaderboard_data_losses_total{board="bad"}', values: _x95 1+0x25}
      - {series: 'leaderboard_data_losses_total{board="again"}', values: 1+0x95 2+0x25}
      - {series: 'leaderboard_data_losses_total{board="good"}', values: 1+0x120}
      - {series: 'leaderboard_unprotected_primaries{instance="bad"}', values: 1+0x120}
      - {series: 'leaderboard_unprotected_primaries{instance="good"}', values: 0+0x120}
      - {series: 'leaderboard_mirror_lag_seconds{board="bad"}', values: 0+60x120}
      - {series: 'leaderboard_mirror_lag_seconds{board="good"}', values: 0.05+0x120}
      - {series: 'leaderboard_mirror_loaded{board="bad"}', values: 0+0x120}
      - {series: 'leaderboard_mirror_loaded{board="good"}', values: 1+0x97 0+0x3 1+0x18}
    promql_expr_test:
      - expr: count by (alertname, board, cache) (ALERTS{alertstate="firing"})
        eval_time: 100m
        exp_samples:
          - {labels: '{alertname="LeaderboardHitRateLow",cache="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardSnapshotsStale",cache="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardBreakerOpen",cache="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardShardLarge",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardWritesUnprotected"}', value: 1}
          - {labels: '{alertname="LeaderboardWritesFailing",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardDataLost",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardDataLost",board="again"}', value: 1}
          - {labels: '{alertname="LeaderboardHousekeepingBehind",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardArchiveBehind",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardMirrorBehind",board="bad"}', value: 1}
          - {labels: '{alertname="LeaderboardMirrorNotLoaded",board="bad"}', value: 1}
