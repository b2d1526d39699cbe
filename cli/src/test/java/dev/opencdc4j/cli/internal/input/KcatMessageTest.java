package dev.opencdc4j.cli.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.cli.internal.output.MessageForm;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialects.internal.files.KcatMessage;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.value.Bytes;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KcatMessageTest {
    private static final Message MESSAGE = Message.of(bytes("{\"id\": 1}"), bytes("{\"n\": 1.10, \"s\": \"é\"}"))
            .withHeader("h", Bytes.ofUtf8("{\"id\":3}"))
            .at("t", 2, 7);

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    private static Message read(String text) {
        return KcatMessage.read(bytes(text), Json.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"""
                {"topic":"t","partition":2,"offset":7,"tstype":"create","ts":1,"broker":1,
                 "headers":["h","old","h","{\\"id\\":3}","none",null],
                 "key":"{\\"id\\": 1}","payload":"{\\"n\\": 1.10, \\"s\\": \\"é\\"}"}""", """
                {"headers":{"h":["old","{\\"id\\":3}"]},"key":{"id": 1},"key_schema_id":4,"offset":7,"partition":2,
                 "payload": {"n": 1.10, "s": "é"} ,"topic":"t","value_schema_id":5}""", """
                {"topic":"t","partition":2,"offset":7,"headers":{"h":{"id":3}},
                 "key":{"id": 1},"payload":{"n": 1.10, "s": "é"}}"""})
    void readsEachSpellingOfAMessage(String text) {
        assertThat(read(text)).isEqualTo(MESSAGE);
    }

    @Test
    void readsWhatWeWrite() {
        for (Message message : List.of(
                MESSAGE,
                Message.of(bytes("k\n\u0000"), null),
                Message.of(bytes("{}")).withTopic("t"))) {
            assertThat(KcatMessage.read(MessageForm.KCAT.line(message), Json.DEFAULT))
                    .isEqualTo(message);
        }
        assertThatThrownBy(() -> MessageForm.KCAT.line(Message.of(new byte[] {(byte) 0xFF}, null)))
                .hasMessageContaining("key is not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"schema\":{},\"payload\":{}}",
                "{\"key\":\"a\",\"metadata\":{},\"payload\":{}}",
                "{\"topic\":\"t\",\"key\":\"k\",\"payload\":\"p\",\"id\":1}",
                "{\"topic\":\"t\",\"payload\":\"p\"}",
                "null"
            })
    void leavesOtherValuesAlone(String text) {
        assertThat(read(text)).isNull();
    }

    @Test
    void aPayloadThatKcatCouldNotDecodeIsNoTombstone() {
        assertThatThrownBy(
                        () -> read("{\"topic\":\"t\",\"key\":\"k\",\"payload\":null,\"payload_error\":\"no schema\"}"))
                .hasMessage("kcat could not decode the payload: \"no schema\"");
    }
}
