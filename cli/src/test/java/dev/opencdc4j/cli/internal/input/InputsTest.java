package dev.opencdc4j.cli.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.cli.internal.output.Stdio;
import dev.opencdc4j.dialects.internal.files.Entries;
import dev.opencdc4j.dialects.internal.files.Entry;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class InputsTest {
    private static final String A = "{\"a\":1.10}";
    private static final String B = "{\"b\":\"x\u2028y}{\\n\"}";
    private static final String PRETTY = "{\n  \"c\": [\n    {\n      \"d\": null\n    }\n  ]\n}";

    /** Each entry as {@code line|text}, with the message after it if it is broken. */
    private static List<String> entries(InputStream in, Limits limits) {
        List<String> found = new ArrayList<>();
        Stdio stdio = new Stdio(in, OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false, false);
        new Inputs(List.of("-"), stdio, limits, false).forEach(entry -> describe(entry, found), () -> {}, bytes -> {});
        return found;
    }

    private static void describe(Entry entry, List<String> found) {
        Entries closer = entry.reread();
        if (closer != null) {
            for (Entry part; (part = closer.next()) != null; ) {
                describe(part, found);
            }
            return;
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            entry.copyTo(text);
            entry.message();
            String place = entry.locate(new OpenCdcException(Kind.MALFORMED, ""))
                    .location()
                    .orElseThrow();
            found.add(place.replace("<stdin>:", "") + "|" + text.toString(UTF_8));
        } catch (OpenCdcException e) {
            String problem = e.problem().replaceFirst("[:;].*", "");
            found.add(entry.locate(e).location().orElseThrow().replace("<stdin>:", "") + "|" + text.toString(UTF_8)
                    + "|" + problem);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> entries(String text) {
        return entries(new ByteArrayInputStream(text.getBytes(UTF_8)), Limits.DEFAULT);
    }

    /** A pipe that gives a few bytes at a time and never has any ready. */
    private static InputStream trickling(byte[] bytes, Random random) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(9)));
            }

            @Override
            public synchronized int available() {
                return 0;
            }
        };
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void linesKeepTheirBytesAndNumbers() {
        assertThat(entries("\uFEFF" + A + "\r\n\r\n  " + B + " \r\nnull\r\n\uFEFF" + A))
                .containsExactly("1|" + A, "3|" + B, "4|null", "5|" + A);
    }

    @Test
    void formsMayAlternateWithinAFile() {
        assertThat(entries(A + "\n" + A + B + " null " + A + "\n" + PRETTY + B + "\n[" + A + ",null]\n[ ]\n" + A
                        + "\n{\"a\":{}\n}"))
                .containsExactly(
                        "1|" + A,
                        "2|" + A,
                        "2|" + B,
                        "2|null",
                        "2|" + A,
                        "3|" + PRETTY,
                        "9|" + B,
                        "10|" + A,
                        "10|null",
                        "12|" + A,
                        "13|{\"a\":{}\n}");
    }

    @Test
    void anyLayoutAndAnyChunkingGiveTheSameValues() {
        Random random = new Random(1);
        List<String> values = List.of(A, B, PRETTY, "null", "{}", "{\"long\":\"" + "é".repeat(9000) + "\"}");
        List<String> gaps = List.of("\n", "\n", "\n", "\r\n", " ", "\n\n", "\t\n  ");
        for (int round = 0; round < 200; round++) {
            boolean array = random.nextBoolean();
            StringBuilder text = new StringBuilder(array ? "[" : "");
            List<String> expected = new ArrayList<>();
            for (int left = 1 + random.nextInt(30); left > 0; left--) {
                String value = values.get(random.nextInt(values.size()));
                expected.add((1 + text.chars().filter(c -> c == '\n').count()) + "|" + value);
                text.append(value).append(array && left > 1 ? "," : "").append(gaps.get(random.nextInt(gaps.size())));
            }
            String all = text + (array ? "]" : "");
            assertThat(entries(all)).isEqualTo(expected);
            assertThat(entries(trickling(all.getBytes(UTF_8), random), Limits.DEFAULT))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aLineCutAnywhereCostsOnlyThatLine() {
        String whole = "{\"a\":{\"b\":[1,{\"c\":\"d\"}],\"e\":null},\"f\":true}";
        for (int length = 1; length < whole.length(); length++) {
            for (String cut : List.of(whole.substring(0, length), whole.substring(length))) {
                List<String> found = entries(A + "\n" + cut + "\n" + B + "\n" + A + "\n");
                assertThat(found).as(cut).hasSize(4).startsWith("1|" + A).endsWith("3|" + B, "4|" + A);
                assertThat(found.get(1)).startsWith("2|" + cut + "|");
            }
        }
    }

    @Test
    void strayLinesAreKeptOneByOne() {
        assertThat(entries("[INFO] started\n% Reached end of topic\n" + A + "\n" + A + "}\n" + B))
                .map(entry -> entry.replaceFirst(", column.*", ""))
                .containsExactly(
                        "1|[INFO] started|not valid JSON at line 1",
                        "2|% Reached end of topic|not valid JSON at line 2",
                        "3|" + A,
                        "4|" + A + "}|not valid JSON at line 4",
                        "5|" + B);
    }

    @Test
    void aBrokenPrettyValueIsPlacedInTheFileAndKeptWhole() {
        String broken = PRETTY.replace("null", "/");
        assertThat(entries(PRETTY + "\n" + broken + "\n" + A))
                .containsExactly("1|" + PRETTY, "11|" + broken + "|not valid JSON at line 11, column 12", "15|" + A);
        assertThat(entries("[\n  {\n    \"a\": ?\n  },\n  " + A + "\n]"))
                .containsExactly("3|{\n    \"a\": ?\n  },|not valid JSON at line 3, column 10", "5|" + A);
    }

    @Test
    void anArrayMustBeWellFormed() {
        assertThat(entries("[" + A + ",\n" + A)).endsWith("2||not valid JSON at line 2, column 11");
        assertThat(entries("[" + A + ",]")).containsExactly("1|" + A, "1||not valid JSON at line 1, column 13");
        assertThat(entries("[" + A + "\n" + A + "]"))
                .containsExactly("1|" + A, "2||not valid JSON at line 2, column 1", "2|" + A);
    }

    @Test
    void aValuePastTheLimitIsRefusedAndOneAtItIsNot() {
        String fits = "{\"a\":\"" + "x".repeat(92) + "\"}";
        Limits limits = new Limits(100, 256, 10, 10, 10);
        for (int more : new int[] {1, 2, 3, 500_000}) {
            for (String big : List.of(
                    "{\"a\":\"" + "x".repeat(92 + more) + "\"}", "{\"ab\":[" + "1,".repeat(45 + more) + "1]}")) {
                byte[] text = (fits + "\n" + big + "\n" + fits + "\n").getBytes(UTF_8);
                assertThat(entries(new ByteArrayInputStream(text), limits))
                        .containsExactly(
                                "1|" + fits,
                                "2|" + big + "|the message's size in bytes is past the limit of 100",
                                "3|" + fits);
            }
        }
    }

    @Test
    void gzipMembersFollowEachOtherEvenOnASlowPipe() throws IOException {
        InputStream members =
                new SequenceInputStream(new ByteArrayInputStream(gzip(A + "\n")), new ByteArrayInputStream(gzip(B)));
        assertThat(entries(trickling(members.readAllBytes(), new Random(2)), Limits.DEFAULT))
                .containsExactly("1|" + A, "2|" + B);
    }

    @Test
    void damagedGzipAndOtherEncodingsAreNamed() throws IOException {
        byte[] zipped = gzip(A);
        assertThatThrownBy(() -> entries(new ByteArrayInputStream(zipped, 0, zipped.length - 9), Limits.DEFAULT))
                .hasMessage("<stdin>: the gzip data is cut short");
        byte[] utf16 = A.getBytes(java.nio.charset.StandardCharsets.UTF_16);
        assertThatThrownBy(() -> entries(new ByteArrayInputStream(utf16), Limits.DEFAULT))
                .hasMessage("<stdin>: not UTF-8 text; save it as UTF-8");
    }
}
