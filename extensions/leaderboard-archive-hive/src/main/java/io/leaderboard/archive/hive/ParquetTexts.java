package io.leaderboard.archive.hive;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A copy's metadata in a Parquet file of its own, with one row for each ordinal. */
final class ParquetTexts {
    // A read decodes whole groups, and a text can take 2 KB.
    private static final int ROWS_PER_GROUP = 2_000;
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType(
            "message entry { required int64 ordinal; required binary metadata (STRING); }");

    private ParquetTexts() {}

    static void write(Path file, Iterator<List<String>> batches) throws IOException {
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(SCHEMA)
                .withCompressionCodec(CompressionCodecName.SNAPPY)
                .withRowGroupRowCountLimit(ROWS_PER_GROUP)
                .build()) {
            long ordinal = 0;
            while (batches.hasNext()) {
                for (String text : batches.next()) {
                    writer.write(
                            new SimpleGroup(SCHEMA).append("ordinal", ordinal++).append("metadata", text));
                }
            }
        }
    }

    static Map<Long, String> read(Path file, NavigableSet<Long> ordinals) throws IOException {
        Map<Long, String> found = new HashMap<>();
        try (ParquetFileReader reader = ParquetRows.open(file)) {
            long start = 0;
            for (int index = 0; index < reader.getRowGroups().size(); index++) {
                long end = start + reader.getRowGroups().get(index).getRowCount();
                if (!ordinals.subSet(start, end).isEmpty()) {
                    readGroup(reader, index, ordinals, found);
                }
                start = end;
            }
        }
        return found;
    }

    private static void readGroup(ParquetFileReader reader, int index, Set<Long> ordinals, Map<Long, String> found)
            throws IOException {
        try (PageReadStore pages = reader.readRowGroup(index)) {
            RecordReader<Group> records =
                    new ColumnIOFactory().getColumnIO(SCHEMA).getRecordReader(pages, new GroupRecordConverter(SCHEMA));
            for (long i = 0; i < pages.getRowCount(); i++) {
                Group row = records.read();
                long ordinal = row.getLong("ordinal", 0);
                if (ordinals.contains(ordinal)) {
                    found.put(ordinal, row.getString("metadata", 0));
                }
            }
        }
    }
}
