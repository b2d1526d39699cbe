package dev.opencdc4j.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.text.TimeParser;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpellingTest {
    @Test
    void instantsAreReadAndWrittenAsTheJdkDoes() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            Instant instant = Instant.ofEpochSecond(
                    random.nextLong() >> (20 + random.nextInt(20)),
                    random.nextInt(1000) * (i % 2 == 0 ? 1_000_000L : 7L));
            OffsetDateTime shifted = instant.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-40, 40)));
            assertThat(Spelling.of(instant))
                    .isEqualTo(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atOffset(ZoneOffset.UTC)));
            assertThat(TimeParser.instant(shifted.toString())).isEqualTo(instant);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2023-02-29T00:00:00Z",
                "2024-01-01T00:00:00",
                "2024-01-01T24:00:00Z",
                "2024-01-01T00:00:00.Z",
                "٢٠٢٤-01-01T00:00:00Z",
                "2024-01-01T00:00:00Zx",
                ""
            })
    void anImpossibleInstantIsRefused(String text) {
        assertThatThrownBy(() -> TimeParser.instant(text)).isInstanceOf(OpenCdcException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P1Y2M3DT4H5M6.789S",
                "P-1DT2H0.000001S",
                "PT-0.5S",
                "P-1Y-2M",
                "PT0S",
                "PT-2562047788H-54.775808S"
            })
    void intervalsAreSpeltAsPostgresPrintsThem(String text) {
        assertThat(Interval.parse(text)).hasToString(text);
    }

    @Test
    void aShapeThatTextCannotKeepIsHexadecimal() {
        String pointZ = "01E9030000000000000000F03F00000000000000400000000000000840";
        Geometry geometry = new Geometry(Bytes.of(HexFormat.of().parseHex(pointZ)), 4326);
        assertThat(geometry).hasToString("SRID=4326;" + pointZ).isEqualTo(Geometry.parse(geometry.toString()));
        assertThat(Geometry.parse("POINT(1 2)").wkb().toByteArray())
                .asHexString()
                .isEqualTo("0101000000000000000000F03F0000000000000040");
    }
}
