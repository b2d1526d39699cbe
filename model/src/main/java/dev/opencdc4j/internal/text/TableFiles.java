package dev.opencdc4j.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.table.TableName;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names one file for each table, so that all stay within their folder and apart on any file system. */
public final class TableFiles {
    private static final Pattern UNSAFE = Pattern.compile("^\\.|[\\p{Cc}\\p{Cs}/\\\\:*?\"<>|%]");
    private static final Pattern UNSAFE_OR_NOT_ASCII = Pattern.compile(UNSAFE.pattern() + "|\\P{ASCII}");
    private static final int LONGEST_STEM_BYTES = 200;

    private TableFiles() {}

    /** The file names of {@code tables}, in their order: the bare name, with as much more as tells it from others. */
    public static List<String> names(List<TableName> tables, String extension) {
        return names(tables, extension, UNSAFE);
    }

    /** As {@link #names}, for files that tools will open in any locale. */
    public static List<String> asciiNames(List<TableName> tables, String extension) {
        return names(tables, extension, UNSAFE_OR_NOT_ASCII);
    }

    private static List<String> names(List<TableName> tables, String extension, Pattern unsafe) {
        Map<String, Long> bare = count(tables, TableName::name);
        Map<String, Long> qualified = count(tables, TableName::qualified);
        List<String> stems = tables.stream()
                .map(table -> bare.getOrDefault(table.name(), 0L) == 1
                        ? table.name()
                        : qualified.getOrDefault(table.qualified(), 0L) == 1 ? table.qualified() : table.toString())
                .map(stem -> safe(stem, unsafe))
                .toList();
        // In reverse order of the stems, so that lower case keeps the plain name whichever table came first.
        String[] names = new String[stems.size()];
        Set<String> taken = new HashSet<>();
        IntStream.range(0, names.length)
                .boxed()
                .sorted(Comparator.comparing(stems::get, Comparator.reverseOrder()))
                .forEach(i -> {
                    String name = stems.get(i);
                    for (int copy = 2; !taken.add(folded(name)); copy++) {
                        name = stems.get(i) + "~" + copy;
                    }
                    names[i] = name + extension;
                });
        return List.of(names);
    }

    /** The file of this name in {@code folder}. By way of a URI, the name is UTF-8 whatever the locale. */
    public static Path in(Path folder, String name) {
        URI uri = URI.create("file:///" + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
        return folder.resolve(Path.of(uri).getFileName());
    }

    private static Map<String, Long> count(List<TableName> tables, Function<TableName, String> name) {
        return tables.stream().collect(Collectors.groupingBy(name, Collectors.counting()));
    }

    private static String safe(String name, Pattern unsafe) {
        int[] start = name.codePoints().limit(LONGEST_STEM_BYTES).toArray();
        for (int length = start.length; length > 0; length--) {
            String stem = unsafe.matcher(new String(start, 0, length)).replaceAll(found -> escaped(found.group()));
            if (stem.getBytes(UTF_8).length <= LONGEST_STEM_BYTES) {
                return stem;
            }
        }
        return "%";
    }

    /** Its bytes in UTF-8; half of a surrogate pair has none. */
    private static String escaped(String character) {
        return character.length() == 1 && Character.isSurrogate(character.charAt(0))
                ? String.format(Locale.ROOT, "%%%02X", (int) character.charAt(0))
                : HexFormat.of().withPrefix("%").withUpperCase().formatHex(character.getBytes(UTF_8));
    }

    private static String folded(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
    }
}
