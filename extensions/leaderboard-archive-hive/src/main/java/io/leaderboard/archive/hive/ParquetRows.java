package io.leaderboard.archive.hive;

import io.leaderboard.archive.spi.ArchivedRow;
import io.leaderboard.archive.spi.Manifest;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A copy's rows in one Parquet file. A read decodes only the row groups that it needs, found by count or Bloom filter. */
final class ParquetRows {
    private static final int ROWS_PER_GROUP = 25_000;
    private static final String MEMBER = "member_id";
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message entry {
              required binary board (STRING);
              required binary partition_name (STRING);
              required binary period_id (STRING);
              required int32 decimals;
              required int64 ordinal;
              required int64 member_rank;
              required binary member_id (STRING);
              required int64 achieved_nanos;
              required int64 score1;
              optional int64 score2;
              optional int64 score3;
              optional int64 score4;
              optional int64 score5;
            }""");
    private static final int ORDINAL = SCHEMA.getFieldIndex("ordinal");
    private static final int FIRST_SCORE = SCHEMA.getFieldIndex("score1");

    private record GroupId(Path file, FileTime modified, int index) {}

    private record Decoded(GroupId id, List<ArchivedRow> rows) {}

    // Paging and searching come back to the same group many times in a row.
    private volatile SoftReference<Decoded> last = new SoftReference<>(null);

    static void write(Path file, Manifest copy, Iterator<List<ArchivedRow>> batches) throws IOException {
        Binary board = Binary.fromString(copy.series().board());
        Binary partition = Binary.fromString(copy.series().partition());
        Binary period = Binary.fromString(copy.period());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupRowCountLimit(ROWS_PER_GROUP)
                .withDictionaryEncoding(MEMBER, false)
                .withBloomFilterNDV(MEMBER, Math.max(1, Math.min(ROWS_PER_GROUP, copy.rows())))
                .withBloomFilterFPP(MEMBER, 0.001)
                .build()) {
            while (batches.hasNext()) {
                for (ArchivedRow row : batches.next()) {
                    Group group = new SimpleGroup(SCHEMA)
                            .append("board", board)
                            .append("partition_name", partition)
                            .append("period_id", period)
                            .append("decimals", copy.decimals())
                            .append("ordinal", row.ordinal())
                            .append("member_rank", row.rank())
                            .append(MEMBER, row.member())
                            .append("achieved_nanos", row.nanos());
                    for (int column = 0; column < row.score().length; column++) {
                        group.add(FIRST_SCORE + column, row.score()[column]);
                    }
                    writer.write(group);
                }
            }
        }
    }

    List<ArchivedRow> range(Path file, Manifest copy, long first, int count) throws IOException {
        List<ArchivedRow> rows = new ArrayList<>();
        try (ParquetFileReader reader = open(file)) {
            long start = 0;
            for (int index = 0; index < reader.getRowGroups().size() && start < first + count; index++) {
                long end = start + reader.getRowGroups().get(index).getRowCount();
                if (end > first) {
                    rows.addAll(decode(reader, file, copy, index).subList((int) (Math.max(first, start) - start), (int)
                            (Math.min(first + count, end) - start)));
                }
                start = end;
            }
        }
        return rows;
    }

    List<ArchivedRow> lookUp(Path file, Manifest copy, Set<String> members) throws IOException {
        List<ArchivedRow> rows = new ArrayList<>();
        try (ParquetFileReader reader = open(file)) {
            for (int index = 0; index < reader.getRowGroups().size() && rows.size() < members.size(); index++) {
                BlockMetaData group = reader.getRowGroups().get(index);
                BloomFilter filter = reader.readBloomFilter(group.getColumns().get(SCHEMA.getFieldIndex(MEMBER)));
                if (filter == null
                        || members.stream()
                                .anyMatch(member -> filter.findHash(filter.hash(Binary.fromString(member))))) {
                    decode(reader, file, copy, index).stream()
                            .filter(row -> members.contains(row.member()))
                            .forEach(rows::add);
                }
            }
        }
        return rows;
    }

    private List<ArchivedRow> decode(ParquetFileReader reader, Path file, Manifest copy, int index) throws IOException {
        GroupId id = new GroupId(file, Files.getLastModifiedTime(file), index);
        Decoded known = last.get();
        if (known != null && known.id().equals(id)) {
            return known.rows();
        }
        MessageType wanted =
                new MessageType("entry", SCHEMA.getFields().subList(ORDINAL, FIRST_SCORE + copy.columns()));
        reader.setRequestedSchema(wanted);
        List<ArchivedRow> rows = new ArrayList<>();
        try (PageReadStore pages = reader.readRowGroup(index)) {
            RecordReader<Group> records = new ColumnIOFactory()
                    .getColumnIO(wanted, SCHEMA)
                    .getRecordReader(pages, new GroupRecordConverter(wanted));
            for (long i = 0; i < pages.getRowCount(); i++) {
                Group row = records.read();
                long[] score = new long[copy.columns()];
                Arrays.setAll(score, column -> row.getLong(FIRST_SCORE - ORDINAL + column, 0));
                rows.add(new ArchivedRow(
                        row.getLong("ordinal", 0),
                        row.getLong("member_rank", 0),
                        row.getString(MEMBER, 0),
                        score,
                        row.getLong("achieved_nanos", 0)));
            }
        }
        last = new SoftReference<>(new Decoded(id, rows));
        return rows;
    }

    static ParquetFileReader open(Path file) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification(true)
                        .build());
    }
}
