package io.leaderboard.cache.internal.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.leaderboard.internal.engine.read.Excerpt;
import io.leaderboard.internal.value.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** The stored form of a snapshot, which docs/internals/storage.md describes. Its fields have a fixed order. */
final class SnapshotJson {
    private static final int FORMAT = 1;
    private static final JsonFactory JSON = new JsonFactory();
    private static final HexFormat HEX = HexFormat.of();
    private static final int TRAILER_BYTES = trailer(new byte[0], 0).length;

    /**
     * What is shared.
     *
     * @param keptMillis how long after its lease was taken the key expires, which turns its remaining time into its age
     * @param jitter the share of the jitter that it lives for, in thousandths
     */
    record Document(Contents contents, long keptMillis, int jitter, long version) {}

    private SnapshotJson() {}

    static byte[] write(Document document) {
        Contents contents = document.contents();
        Excerpt ranks = contents.ranks();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeNumberField("keptMillis", document.keptMillis());
            json.writeNumberField("jitter", document.jitter());
            json.writeNumberField("version", document.version());
            json.writeNumberField("total", contents.total());
            if (ranks.decays()) {
                json.writeNumberField("scoredAt", ranks.scoredAt());
            }
            json.writeArrayFieldStart("entries");

            for (int i = 0; i < contents.size(); i++) {
                Excerpt.Row row = ranks.row(i);
                json.writeStartArray();
                json.writeString(row.member());
                json.writeString(row.key());
                if (!row.metadata().isEmpty()) {
                    json.writeString(row.metadata());
                }
                writeDetails(json, contents.entry(i).details());
                json.writeEndArray();
            }
            json.writeEndArray();
            byte[] landmarks = ranks.storedLandmarks();
            if (landmarks != null) {
                json.writeBinaryField("landmarks", landmarks);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.writeBytes(trailer(out.toByteArray(), out.size()));
        return out.toByteArray();
    }

    /** Throws, with the reason, unless the bytes are a whole snapshot in this version's format. */
    static Document read(byte[] bytes, Excerpt empty) throws IOException {
        try (JsonParser json = JSON.createParser(bytes)) {
            expect(json.nextToken() == JsonToken.START_OBJECT, "it is not a JSON object");
            long stored = number(json, "format");
            expect(stored == FORMAT, "it is in format " + stored + ", but this version reads format " + FORMAT);
            int end = Math.max(0, bytes.length - TRAILER_BYTES);
            expect(
                    Arrays.equals(trailer(bytes, end), Arrays.copyOfRange(bytes, end, bytes.length)),
                    "its checksum is wrong");
            long keptMillis = number(json, "keptMillis");
            long jitter = number(json, "jitter");
            long version = number(json, "version");
            long total = number(json, "total");
            long scoredAt = empty.decays() ? number(json, "scoredAt") : 0;
            expect(jitter >= 0 && jitter <= Rebuild.JITTER_STEPS, "its jitter is out of range");
            expect("entries".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_ARRAY, "no entries");
            return new Document(readEntries(json, empty, total, scoredAt), keptMillis, (int) jitter, version);
        }
    }

    private static void writeDetails(JsonGenerator json, Map<String, String> details) throws IOException {
        if (!details.isEmpty()) {
            json.writeStartObject();
            for (Map.Entry<String, String> detail : new TreeMap<>(details).entrySet()) {
                json.writeStringField(detail.getKey(), detail.getValue());
            }
            json.writeEndObject();
        }
    }

    private static Contents readEntries(JsonParser json, Excerpt empty, long total, long scoredAt) throws IOException {
        List<Excerpt.Row> rows = new ArrayList<>();
        Map<String, Map<String, String>> details = new HashMap<>();
        while (json.nextToken() == JsonToken.START_ARRAY) {
            String member = text(json);
            String key = text(json);
            String metadata = "";
            if (json.nextToken() == JsonToken.VALUE_STRING) {
                metadata = Limits.checkMetadata(json.getText());
                json.nextToken();
            }
            rows.add(new Excerpt.Row(member, key, metadata));
            if (json.currentToken() == JsonToken.START_OBJECT) {
                Map<String, String> own = new HashMap<>();
                for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                    own.put(name, text(json));
                }
                details.put(member, Map.copyOf(own));
                json.nextToken();
            }
            expect(json.currentToken() == JsonToken.END_ARRAY, "an entry has too many parts");
        }
        expect(json.currentToken() == JsonToken.END_ARRAY, "an entry is not an array");
        byte[] landmarks = null;
        if ("landmarks".equals(json.nextFieldName())) {
            json.nextToken();
            landmarks = json.getBinaryValue();
        }
        return new Contents(empty.parse(rows, total, scoredAt, landmarks), details);
    }

    private static long number(JsonParser json, String field) throws IOException {
        expect(field.equals(json.nextFieldName()) && json.nextToken() == JsonToken.VALUE_NUMBER_INT, "no " + field);
        return json.getLongValue();
    }

    private static String text(JsonParser json) throws IOException {
        expect(json.nextToken() == JsonToken.VALUE_STRING, "an entry has a part that is not text");
        return json.getText();
    }

    private static void expect(boolean holds, String otherwise) throws IOException {
        if (!holds) {
            throw new IOException(otherwise);
        }
    }

    /** The last field covers all the bytes ahead of it, since a changed digit would still be valid JSON. */
    private static byte[] trailer(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (",\"crc32\":\"" + HEX.toHexDigits((int) crc.getValue()) + "\"}").getBytes(US_ASCII);
    }
}
