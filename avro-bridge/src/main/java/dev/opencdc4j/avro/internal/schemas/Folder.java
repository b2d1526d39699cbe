package dev.opencdc4j.avro.internal.schemas;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.avro.internal.binary.SchemaParser;
import dev.opencdc4j.error.Limits;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.cache.Memo;
import dev.opencdc4j.internal.text.TextFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.jspecify.annotations.Nullable;

/**
 * Schemas in files: {@code ID.avsc}, {@code GUID.avsc}, {@code SUBJECT/VERSION.avsc}, or any name for a fingerprint.
 * Files are found by listing the folder, so nothing in a message ever becomes a path.
 */
final class Folder implements SchemaSource {
    private static final String SUFFIX = ".avsc";
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private final Path root;
    private final Limits limits;
    private final Memo<String, Schema> parsed = new Memo<>(4096);

    Folder(Path root, Limits limits) {
        this.root = root;
        this.limits = limits;
    }

    @Override
    public Optional<Schema> byId(SchemaId id) {
        if (id.space() != SchemaId.Space.FINGERPRINT) {
            return files(root).stream()
                    .filter(file -> stem(file).equalsIgnoreCase(id.text()))
                    .findFirst()
                    .map(this::read);
        }
        List<Schema> fitting = Stream.concat(
                        Stream.of(root), list(root).stream().filter(Files::isDirectory))
                .flatMap(folder -> files(folder).stream())
                .map(this::read)
                .filter(schema -> Long.toString(SchemaNormalization.parsingFingerprint64(schema))
                        .equals(id.text()))
                .distinct()
                .toList();
        if (fitting.size() > 1) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    this + " has " + fitting.size() + " different schemas of the " + id + ", which ignores scales and"
                            + " logical types; keep one of them, or use a framing with ids");
        }
        return fitting.stream().findFirst();
    }

    @Override
    public Optional<Entry> byVersion(String subject, long version) {
        return versions(subject).stream()
                .filter(file -> version == LATEST || number(file) == version)
                .max(Comparator.comparingLong(Folder::number))
                .map(file -> entry(read(file), number(file)));
    }

    /** A schema that has an id serves every subject. */
    @Override
    public Optional<Entry> find(String subject, Schema schema) {
        Entry entry = entry(schema, numberOf(schema, versions(subject)));
        boolean present =
                entry.version() != null || files(root).stream().map(this::read).anyMatch(schema::equals);
        return present ? Optional.of(entry) : Optional.empty();
    }

    @Override
    public Entry register(String subject, Schema schema) {
        add(root, schema);
        add(root.resolve(folderOf(subject)), schema);
        return entry(schema, numberOf(schema, versions(subject)));
    }

    private Entry entry(Schema schema, @Nullable Long version) {
        String guid = files(root).stream()
                .filter(file -> stem(file).matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"))
                .filter(file -> read(file).equals(schema))
                .map(Folder::stem)
                .findFirst()
                .orElse(null);
        return new Entry(schema, numberOf(schema, numbered(root)), guid, version);
    }

    private @Nullable Long numberOf(Schema schema, List<Path> files) {
        return files.stream()
                .filter(file -> read(file).equals(schema))
                .map(Folder::number)
                .findFirst()
                .orElse(null);
    }

    /** A link appears whole, and fails if another process took the number first. */
    private void add(Path folder, Schema schema) {
        try {
            Files.createDirectories(folder);
            Path draft = Files.writeString(folder.resolve(UUID.randomUUID() + ".tmp"), schema + "\n");
            try {
                while (numberOf(schema, numbered(folder)) == null) {
                    long next = numbered(folder).stream()
                                    .mapToLong(Folder::number)
                                    .max()
                                    .orElse(0)
                            + 1;
                    link(folder.resolve(next + SUFFIX), draft);
                }
            } finally {
                Files.delete(draft);
            }
        } catch (IOException e) {
            throw new OpenCdcException(Kind.SETTINGS, "cannot add a schema to " + this + ": " + e.getMessage(), e);
        }
    }

    private static void link(Path file, Path draft) throws IOException {
        try {
            Files.createLink(file, draft);
        } catch (FileAlreadyExistsException taken) {
            if (!Files.isRegularFile(file)) {
                throw taken;
            }
        }
    }

    private List<Path> versions(String subject) {
        return list(root).stream()
                .filter(folder -> folder.getFileName().toString().equals(folderOf(subject)))
                .flatMap(folder -> numbered(folder).stream())
                .toList();
    }

    private static String folderOf(String subject) {
        return URLEncoder.encode(subject, UTF_8).replace("*", "%2A").replaceFirst("^\\.", "%2E");
    }

    private List<Path> numbered(Path folder) {
        return files(folder).stream()
                .filter(file -> NUMBER.matcher(stem(file)).matches())
                .toList();
    }

    private List<Path> files(Path folder) {
        return list(folder).stream()
                .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(SUFFIX) && Files.isRegularFile(file))
                .toList();
    }

    private List<Path> list(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    "the setting " + AvroSettings.FOLDER + " must name a readable folder, not " + folder,
                    e);
        }
    }

    private Schema read(Path file) {
        String text = TextFiles.read(file, Kind.SETTINGS);
        try {
            return parsed.get(text, same -> SchemaParser.parse(same, limits));
        } catch (OpenCdcException e) {
            throw new OpenCdcException(Kind.SETTINGS, e.problem(), e).at(file.toString());
        }
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.length() - SUFFIX.length());
    }

    private static long number(Path file) {
        return Long.parseLong(stem(file));
    }

    @Override
    public String toString() {
        return "the folder " + root;
    }
}
