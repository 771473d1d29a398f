package io.leaderboard.cache.internal.snapshot;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.leaderboard.internal.engine.read.Format;
import io.leaderboard.internal.engine.read.Landmarks;
import io.leaderboard.internal.model.Position;
import io.leaderboard.internal.value.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_JSON_CONTENT)) {
            json.writeStartObject();
            json.writeNumberField("format", FORMAT);
            json.writeNumberField("keptMillis", document.keptMillis());
            json.writeNumberField("jitter", document.jitter());
            json.writeNumberField("version", document.version());
            json.writeNumberField("total", contents.total());
            if (contents.format().decays()) {
                json.writeNumberField("scoredAt", contents.format().nanos());
            }
            json.writeArrayFieldStart("entries");
            int keyLength = contents.format().codec().keyLength();
            for (int i = 0; i < contents.size(); i++) {
                json.writeStartArray();
                json.writeString(contents.entry(i).member());
                json.writeString(HEX.formatHex(contents.position(i).bytes(), 0, keyLength));
                if (!contents.position(i).metadata().isEmpty()) {
                    json.writeString(contents.position(i).metadata());
                }
                writeDetails(json, contents.entry(i).details());
                json.writeEndArray();
            }
            json.writeEndArray();
            Landmarks landmarks = contents.landmarks();
            if (landmarks != null) {
                json.writeBinaryField("landmarks", landmarks.toBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        out.writeBytes(trailer(out.toByteArray(), out.size()));
        return out.toByteArray();
    }

    /** Throws, with the reason, unless the bytes are a whole snapshot in this version's format. */
    static Document read(byte[] bytes, Format format) throws IOException {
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
            long scoredAt = format.decays() ? number(json, "scoredAt") : 0;
            expect(jitter >= 0 && jitter <= Rebuild.JITTER_STEPS, "its jitter is out of range");
            expect("entries".equals(json.nextFieldName()) && json.nextToken() == JsonToken.START_ARRAY, "no entries");
            return new Document(readEntries(json, format, total, scoredAt), keptMillis, (int) jitter, version);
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

    private static Contents readEntries(JsonParser json, Format format, long total, long scoredAt) throws IOException {
        List<Position> positions = new ArrayList<>();
        Set<String> members = new HashSet<>();
        Map<String, Map<String, String>> details = new HashMap<>();
        while (json.nextToken() == JsonToken.START_ARRAY) {
            String member = text(json);
            Position position = position(member, text(json), format);
            expect(
                    positions.isEmpty() || format.codec().compare(positions.get(positions.size() - 1), position) < 0,
                    "its entries are out of order");
            expect(members.add(member), "a member has two entries");
            if (json.nextToken() == JsonToken.VALUE_STRING) {
                position = position.withMetadata(Limits.checkMetadata(json.getText()));
                json.nextToken();
            }
            positions.add(position);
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
        Landmarks landmarks = null;
        if ("landmarks".equals(json.nextFieldName())) {
            json.nextToken();
            landmarks = Landmarks.parse(json.getBinaryValue(), format);
        }
        return new Contents(format, new Subject.Ranks(positions, total, false, landmarks, scoredAt), details);
    }

    private static Position position(String member, String key, Format format) throws IOException {
        int keyLength = format.codec().keyLength();
        expect(key.length() == 2 * keyLength, "an entry is from another kind of board");
        byte[] id = Limits.memberBytes(member);
        byte[] bytes = Arrays.copyOf(HEX.parseHex(key), keyLength + id.length);
        System.arraycopy(id, 0, bytes, keyLength, id.length);
        expect(format.codec().isPosition(bytes), "an entry is out of range");
        return new Position(bytes);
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
