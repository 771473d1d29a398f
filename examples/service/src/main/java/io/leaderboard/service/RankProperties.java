package io.leaderboard.service;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The service's own settings.
 *
 * @param token what writers must present; made up if not set
 * @param names what members are called, by id
 */
@ConfigurationProperties(prefix = "rank", ignoreUnknownFields = false)
record RankProperties(
        @Nullable String token,
        boolean simulate,
        int maxSubscribers,
        @DefaultValue Map<String, String> names) {}
