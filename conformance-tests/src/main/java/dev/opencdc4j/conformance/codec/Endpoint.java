package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.JsonOut;
import dev.opencdc4j.internal.json.Plain;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Whatever answers the kit's requests. */
interface Endpoint {
    Map<String, @Nullable Object> ask(Map<String, @Nullable Object> request) throws NoAnswer;

    /** Whether it is no use asking more. */
    default boolean isMute() {
        return false;
    }

    /** The program crashed, hung, or said something that is no reply. */
    final class NoAnswer extends Exception {
        private static final long serialVersionUID = 1L;

        NoAnswer(String problem) {
            super(problem);
        }

        String problem() {
            return String.valueOf(getMessage());
        }
    }

    /** A codec in this JVM. Its replies pass through JSON, so that it is judged just as a program is. */
    static Endpoint of(Codec codec) {
        Adapter adapter = new Adapter(codec);
        return request -> {
            try {
                return Plain.object(Json.DEFAULT.parse(JsonOut.text(adapter.answer(request))));
            } catch (OpenCdcException e) {
                throw new NoAnswer(e.getMessage());
            }
        };
    }
}
