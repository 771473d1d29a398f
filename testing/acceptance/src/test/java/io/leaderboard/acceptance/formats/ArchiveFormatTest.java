package io.leaderboard.acceptance.formats;

import static io.leaderboard.acceptance.formats.FrozenBoards.FOLDER;
import static io.leaderboard.acceptance.formats.FrozenBoards.NOON;
import static io.leaderboard.acceptance.formats.FrozenBoards.ODD;
import static io.leaderboard.acceptance.formats.FrozenBoards.day;
import static io.leaderboard.acceptance.formats.FrozenBoards.rows;
import static org.assertj.core.api.Assertions.assertThat;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import io.leaderboard.BoardPeriod;
import io.leaderboard.InMemoryStore;
import io.leaderboard.Leaderboard;
import io.leaderboard.LeaderboardStore;
import io.leaderboard.Reset;
import io.leaderboard.Submission;
import io.leaderboard.archive.Archive;
import io.leaderboard.archive.Tier;
import io.leaderboard.archive.elasticsearch.ElasticsearchArchive;
import io.leaderboard.archive.hive.HiveArchive;
import io.leaderboard.archive.jdbc.JdbcArchive;
import io.leaderboard.testkit.archive.ElasticsearchServer;
import io.leaderboard.testkit.archive.ServerProcess;
import io.leaderboard.testkit.archive.SqlServer;
import io.leaderboard.testkit.archive.TrustedArchive;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.http.HttpHost;
import org.elasticsearch.client.Request;
import org.elasticsearch.client.RestClient;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens the archives of version 1.0 with an empty store, reads all of them, and adds a period. */
class ArchiveFormatTest {
    static final List<String> TEN_DAYS_AGO = List.of(
            "1 ann 92233720368547758.07,-1.00,0.00,0.01,5.00 2025-05-22T12:00:00.000000001Z",
            "2 Ann  1.00,2.00,3.00,4.00,5.00 2025-05-22T12:00:00Z",
            "2 " + ODD + " 1.00,2.00,3.00,4.00,5.00 2025-05-22T12:00:01Z",
            "4 bob 1.00,2.50,9.00,9.00,9.00 2025-05-22T12:00:00Z");
    static final List<String> YESTERDAY = List.of("1 ann -8.00,0.00,0.00,0.00,0.00 2025-05-31T12:00:00Z");

    static HiveArchive unpackParquet(Path folder) throws IOException {
        return unpackParquet(FOLDER, folder);
    }

    static HiveArchive unpackParquet(Path version, Path folder) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(version.resolve("parquet.zip"));
                Stream<Path> files = Files.walk(zip.getPath("/"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(file.toString().substring(1));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return HiveArchive.in(folder);
    }

    @Test
    void parquet(@TempDir Path folder) throws IOException {
        check(unpackParquet(folder).createSchema());
    }

    @Test
    void h2(@TempDir Path folder) throws IOException, SQLException {
        JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:" + folder.resolve("db"), "", "");
        try {
            checkSql(pool, "h2");
        } finally {
            pool.dispose();
        }
    }

    static Stream<Arguments> sqlServers() {
        return Stream.of(
                server("MariaDB", SqlServer::mariaDb, "mysql"),
                server("MySQL", SqlServer::mySql, "mysql"),
                server("PostgreSQL", SqlServer::postgreSql, "postgresql"),
                server("ClickHouse", SqlServer::clickHouse, "clickhouse"),
                server("ClickHouse's engine", SqlServer::clickHouseEngine, "clickhouse"));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource
    void sqlServers(Supplier<SqlServer> start, String dialect) throws IOException, SQLException {
        try (SqlServer server = start.get()) {
            checkSql(server.pool(), dialect);
        }
    }

    @Tag("slow")
    @Test
    void elasticsearch() throws IOException {
        try (ServerProcess server = ElasticsearchServer.start();
                RestClient rest = RestClient.builder(new HttpHost("127.0.0.1", server.port()))
                        .build()) {
            send(rest, "/leaderboard-periods-v1", "leaderboard-periods-v1.json");
            send(rest, "/leaderboard-entries-v1", "leaderboard-entries-v1.json");
            send(rest, "/_bulk?refresh=true", "documents.ndjson");

            check(ElasticsearchArchive.in(
                            new ElasticsearchClient(new RestClientTransport(rest, new JacksonJsonpMapper())))
                    .createSchema());
        }
    }

    private static Arguments server(String name, Supplier<SqlServer> start, String dialect) {
        return Arguments.of(Named.of(name, start), dialect);
    }

    private static void send(RestClient rest, String path, String file) throws IOException {
        Request request = new Request("PUT", path);
        request.setJsonEntity(Files.readString(FOLDER.resolve("elasticsearch").resolve(file)));
        rest.performRequest(request);
    }

    private static void checkSql(DataSource source, String dialect) throws IOException, SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql :
                    Files.readString(FOLDER.resolve("sql/" + dialect + ".sql")).split(";\n", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        }
        check(TrustedArchive.of(JdbcArchive.in(source).createSchema()));
    }

    private static void check(Archive archive) {
        FrozenBoards boards = new FrozenBoards();
        try (LeaderboardStore store = InMemoryStore.create()) {
            Leaderboard wide = boards.wideHistory().archive(Tier.of(archive)).build(store);
            Leaderboard capped =
                    boards.cappedHistory().archive(Tier.of(archive).keepBest(2)).build(store);

            assertThat(wide.periods()).extracting(BoardPeriod::id).containsExactly("2025-05-22", "2025-05-31");
            assertThat(rows(wide.periodAt(day(-10)))).isEqualTo(TEN_DAYS_AGO);
            assertThat(rows(wide.periodAt(day(-1)))).isEqualTo(YESTERDAY);
            assertThat(rows(wide.periodAt(day(-10)).entries(List.of(ODD, "Ann ", "Ann"))))
                    .isEqualTo(TEN_DAYS_AGO.subList(1, 3));
            assertThat(wide.history().entries("ann", day(-30), NOON)).hasSize(2);
            assertThat(rows(wide.partition("room/1").periodAt(day(-10))))
                    .containsExactly("1 cat 7.00,0.00,0.00,0.00,0.00 " + day(-10));
            // The week after it is a draft with one row of two.
            assertThat(capped.periods()).extracting(BoardPeriod::id).containsExactly("2025-W21");
            assertThat(rows(capped.periodAt(day(-10)))).containsExactly("1 ann 3 " + day(-10), "2 bob 2 " + day(-10));

            // Restoring checks the rows against the stored checksum.
            wide.history().restore(day(-10), Duration.ofDays(30));
            assertThat(rows(boards.wideHistory().build(store).periodAt(day(-10))))
                    .isEqualTo(TEN_DAYS_AGO);

            wide.submit(Submission.of("dan", 5, 4, 3, 2, 1).at(NOON));
            boards.clock.set(day(4));
            wide.housekeeping().run();
            assertThat(rows(wide.history().latestArchived().orElseThrow()))
                    .containsExactly("1 dan 5.00,4.00,3.00,2.00,1.00 " + NOON);

            // The caller has migrated the archive with createSchema.
            Leaderboard laps = Leaderboard.builder("with metadata")
                    .keepMetadata()
                    .resets(Reset.daily(ZoneOffset.UTC))
                    .archive(Tier.of(archive))
                    .clock(boards.clock)
                    .manualHousekeeping()
                    .build(store);
            laps.submit(Submission.of("ann", 1).metadata("red car"));
            boards.clock.set(day(6));
            laps.housekeeping().run();
            assertThat(laps.history()
                            .latestArchived()
                            .orElseThrow()
                            .entry("ann")
                            .orElseThrow()
                            .metadata())
                    .contains("red car");
        }
    }
}
