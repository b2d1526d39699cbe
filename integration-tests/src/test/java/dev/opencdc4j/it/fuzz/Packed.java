package dev.opencdc4j.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A message as a fuzzer's input: three bytes of choices, then value, key, topic, and each header's name and content.
 *
 * @param origin the number of the good message that it was made from
 * @param choice picks the catalog and the dialect to convert to
 */
record Packed(int origin, int choice, Message message) {
    private static final String BETWEEN = "\n~\n";
    private static final int CHOICES = 3;

    static Packed of(byte[] input) {
        String text = new String(Arrays.copyOf(input, Math.max(CHOICES, input.length)), ISO_8859_1);
        String[] parts = text.substring(CHOICES).split(BETWEEN, -1);
        Message message = Message.of(part(parts, 1), part(parts, 0));
        if (part(parts, 2) != null) {
            message = message.withTopic(parts[2]);
        }
        for (int i = 3; i + 1 < parts.length; i += 2) {
            message = message.withHeader(parts[i], Bytes.of(parts[i + 1].getBytes(ISO_8859_1)));
        }
        return new Packed(text.charAt(0) << 8 | text.charAt(1), text.charAt(2), message);
    }

    byte[] bytes() {
        List<String> parts = new ArrayList<>(List.of(
                text(message.value()), text(message.key()), message.topic().orElse("")));
        message.headers().forEach((name, content) -> parts.addAll(List.of(name, text(content.toByteArray()))));
        String choices = text(new byte[] {(byte) (origin >> 8), (byte) origin, (byte) choice});
        return (choices + String.join(BETWEEN, parts)).getBytes(ISO_8859_1);
    }

    private static byte @Nullable [] part(String[] parts, int index) {
        return index >= parts.length || parts[index].isEmpty() ? null : parts[index].getBytes(ISO_8859_1);
    }

    private static String text(byte @Nullable [] bytes) {
        return bytes == null ? "" : new String(bytes, ISO_8859_1);
    }
}
