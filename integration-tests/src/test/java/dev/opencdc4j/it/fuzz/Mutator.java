package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Seeded changes to good inputs. Most keep JSON and SQL well formed, which few changes of single bytes do. */
final class Mutator {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"\n]*+\"|'[^'\n]*+'|-?\\d[\\d.eE]*+|\\w++");
    private static final Pattern MEMBER =
            Pattern.compile("\"[^\"\n]*+\":(\\{[^{}]*+}|\\[[^\\[\\]]*+]|\"[^\"\n]*+\"|[\\w.-]++),");
    private static final List<String> NUMBERS = List.of(("0 -0 -0.0 1 -1 2 7 1.5 128 256 32768 86400000000 2147483647"
                    + " 2147483648 -2147483648 9223372036854775807 -9223372036854775808 18446744073709551616 1e2 1e400"
                    + " 1e999999999 1e-999999999 0e999999999 1e2147483648 999999999 -999999999")
            .split(" "));
    private static final List<String> TEXTS =
            List.of(("| |x|İı|😀|\\ud800|\\u0000|../x|a.b|NaN|-Infinity|infinity|1/0|1/3"
                            + "|AA==|AAAAAAAAAAAA|gAAAAAAAAAA=|AQEAAAA=|AQcAAAD///9/|__debezium_unavailable_value|0000-00-00"
                            + "|2023-02-30|+999999999-12-31|-999999999-01-01T00:00:00Z|+999999999-12-31T23:59:59-18:00|24:00:00"
                            + "|23:59:60+19|P2147483647Y|PT9223372036854775807H|(NaN,1)|POINT(1)|[]|{}|[null]|[[]]|null")
                    .split("\\|"));
    private static final List<String> OTHERS = List.of(
            "null", "true", "false", "[]", "{}", "[null]", "[[1],2]", "{\"a\":null}", "{\"scale\":1}", "()", ",", ";");
    private static final List<String> VARINTS = List.of(
            "\0",
            "\1",
            "\2",
            "\376\377\377\377\17",
            "\377\377\377\377\17",
            "\376" + "\377".repeat(8) + "\1",
            "\377".repeat(9) + "\1");

    private final List<byte[]> seeds;
    private final Random random;

    Mutator(List<byte[]> seeds, long seed) {
        this.seeds = seeds;
        this.random = new Random(seed);
    }

    Stream<byte[]> inputs() {
        return Stream.generate(() -> {
            String text = seed();
            do {
                text = change(text);
            } while (random.nextInt(3) == 0);
            return text.getBytes(ISO_8859_1);
        });
    }

    private String change(String text) {
        int at = random.nextInt(text.length() + 1);
        int end = Math.min(text.length(), at + 1);
        return switch (random.nextInt(16)) {
            case 0 -> text.substring(0, at) + (char) random.nextInt(256) + text.substring(end);
            case 1 -> text.substring(0, at) + pick(VARINTS) + text.substring(end);
            case 2 -> text.substring(0, at) + text.substring(Math.min(text.length(), at + random.nextInt(40)));
            case 3, 4 -> replace(MEMBER, text, "");
            case 5 -> replace(MEMBER, text, oneOf(MEMBER, seed()) + (random.nextBoolean() ? "" : oneOf(MEMBER, text)));
            case 6, 7 -> replace(TOKEN, text, oneOf(TOKEN, random.nextBoolean() ? text : seed()));
            case 8 -> replace(TOKEN, text, "");
            case 9, 10 -> replace(TOKEN, text, pick(OTHERS));
            case 11, 12 -> replace(TOKEN, text, pick(NUMBERS));
            default -> {
                String quote = text.contains("\":") ? "\"" : "'";
                String content = pick(random.nextInt(3) == 0 ? NUMBERS : TEXTS);
                yield replace(TOKEN, text, quote + new String(content.getBytes(UTF_8), ISO_8859_1) + quote);
            }
        };
    }

    /** Mostly spares the names of members, without which little of a message is read. */
    private String replace(Pattern pattern, String text, String replacement) {
        boolean names = random.nextInt(8) == 0;
        List<MatchResult> places = pattern.matcher(text)
                .results()
                .filter(place -> names || !text.startsWith(":", place.end()))
                .toList();
        if (places.isEmpty()) {
            return text;
        }
        MatchResult place = pick(places);
        return text.substring(0, place.start()) + replacement + text.substring(place.end());
    }

    private String oneOf(Pattern pattern, String text) {
        List<MatchResult> found = pattern.matcher(text).results().toList();
        return found.isEmpty() ? "" : pick(found).group();
    }

    private String seed() {
        return new String(pick(seeds), ISO_8859_1);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
