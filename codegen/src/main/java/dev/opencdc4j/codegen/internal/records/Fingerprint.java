package dev.opencdc4j.codegen.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Notices change by 64 bits of checksum. In a JVM that has just started, SHA-256 takes a tenth of the whole run. */
final class Fingerprint {
    private final CRC32 high = new CRC32();
    private final CRC32C low = new CRC32C();

    Fingerprint add(byte[] bytes) {
        high.update(bytes);
        low.update(bytes);
        return this;
    }

    Fingerprint add(String text) {
        return add((text.length() + ":").getBytes(UTF_8)).add(text.getBytes(UTF_8));
    }

    /** Adds the generator's own classes, since a snapshot changes while its version does not. */
    Fingerprint addGenerator() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(Fingerprint.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI()))) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                add(Files.readAllBytes(file));
            }
            return this;
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(high.getValue() << 32 | low.getValue());
    }
}
