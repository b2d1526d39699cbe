package dev.opencdc4j.codegen.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.text.TextFiles;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A folder of generated files that others may write to as well. A manifest lists the files of one owner: a fingerprint of
 * what they were made from, then a checksum and a path on each line.
 */
final class OutputFolder {
    private static final byte[] HEADER = JavaSources.HEADER.getBytes(UTF_8);
    private static final String UNFINISHED = "unfinished";

    private final Path folder;
    private final Path manifest;
    private final SortedMap<String, String> checksums = new TreeMap<>();
    private String fingerprint = UNFINISHED;

    OutputFolder(Path folder, String owner) throws IOException {
        this.folder = folder;
        this.manifest = folder.resolve(".opencdc")
                .resolve(URLEncoder.encode(owner, UTF_8).replace("*", "%2A") + ".txt");
        for (String line : new String(contentOf(manifest), UTF_8).lines().toList()) {
            String[] parts = line.split(" ", 2);
            if (parts.length == 2) {
                checksums.put(parts[1], parts[0]);
            } else {
                fingerprint = line;
            }
        }
    }

    /** Whether the owner has no files here. */
    boolean isEmpty() {
        return checksums.isEmpty();
    }

    /** Whether the files were made from inputs with this fingerprint, and are still as they were written. */
    boolean isCurrent(String wanted) throws IOException {
        if (!fingerprint.equals(wanted)) {
            return false;
        }
        for (Map.Entry<String, String> file : checksums.entrySet()) {
            if (!checksum(contentOf(folder.resolve(file.getKey()))).equals(file.getValue())) {
                return false;
            }
        }
        return true;
    }

    /** Makes {@code sources} the owner's files, and returns those that had to be written or deleted for that. */
    List<Path> replace(SortedMap<String, String> sources, String newFingerprint) throws IOException {
        SortedMap<Path, byte[]> differing = new TreeMap<>();
        List<String> stale = checksums.keySet().stream()
                .filter(path -> !sources.containsKey(path))
                .toList();
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = folder.resolve(source.getKey());
            byte[] wanted = source.getValue().getBytes(UTF_8);
            byte[] present = contentOf(file);
            boolean same = Arrays.equals(wanted, present);
            if (present.length > 0 && !same && !isGenerated(present) && !checksums.containsKey(source.getKey())) {
                throw new OpenCdcException(
                                Kind.SETTINGS,
                                "this file was not generated, and a generated one would"
                                        + " replace it; move it, or choose another packageName or className")
                        .at(file.toString());
            }
            if (!same) {
                differing.put(file, wanted);
            }
            checksums.put(source.getKey(), checksum(wanted));
        }
        // Old and new files are listed first, so that the next run can clear up after one that is interrupted.
        writeManifest(UNFINISHED);
        List<Path> changed = delete(stale);
        for (Map.Entry<Path, byte[]> file : differing.entrySet()) {
            TextFiles.replace(file.getKey(), file.getValue());
            changed.add(file.getKey());
        }
        writeManifest(newFingerprint);
        return changed;
    }

    private List<Path> delete(Collection<String> paths) throws IOException {
        List<Path> deleted = new ArrayList<>();
        for (String path : paths) {
            Path file = folder.resolve(path);
            if (file.normalize().startsWith(folder.normalize()) && isOurs(path, contentOf(file))) {
                Files.delete(file);
                deleted.add(file);
            }
            checksums.remove(path);
        }
        return deleted;
    }

    private void writeManifest(String firstLine) throws IOException {
        StringBuilder text = new StringBuilder(firstLine).append('\n');
        checksums.forEach((path, checksum) ->
                text.append(checksum).append(' ').append(path).append('\n'));
        TextFiles.replace(manifest, text.toString().getBytes(UTF_8));
    }

    private static byte[] contentOf(Path file) throws IOException {
        return Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
    }

    /** JSON has no place for a header, so it is known by its checksum. */
    private boolean isOurs(String path, byte[] content) {
        return isGenerated(content) || checksum(content).equals(checksums.get(path));
    }

    private static boolean isGenerated(byte[] content) {
        return Arrays.equals(HEADER, Arrays.copyOf(content, HEADER.length));
    }

    private static String checksum(byte[] content) {
        return new Fingerprint().add(content).toString();
    }
}
