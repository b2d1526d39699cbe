package dev.opencdc4j.conformance.codec;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameValueTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int 100                          | number 1E+2                         | true
            int 9007199254740993             | double 9007199254740992             | false
            int 7                            | text 7                              | false
            int 7                            | number 7e999999999                  | false
            decimal 19.90                    | number 19.90                        | true
            decimal 19.90                    | decimal 19.9                        | false
            decimal 12300                    | decimal 1.23E+4                     | true
            number 12.5                      | decimal 12.50                       | true
            float 0.1                        | double 0.10000000149011612          | true
            double 0.1                       | float 0.1                           | false
            double -0                        | double 0                            | false
            double NaN                       | decimal NaN                         | true
            double 1                         | double 1f                           | false
            time 10:20:00                    | time 10:20                          | true
            time 10:20:30.5                  | duration 10:20:30.500               | true
            time 10:20:30                    | time 10:20:30.000                   | true
            time 10:20:30                    | time 10:20:3                        | false
            time 10:20:30.05                 | time 10:20:30.5                     | false
            timestamp_tz 2024-02-29T10:00:00Z | timestamp_tz 2024-02-29T10:00+00:00 | true
            timestamp 2024-02-29T10:00:00    | timestamp_tz 2024-02-29T10:00:00    | false
            date 2024-02-29                  | text 2024-02-29                     | true
            date 2024-02-29                  | int 19782                           | false
            interval PT1H                    | interval PT60M                      | true
            interval P1D                     | interval PT24H                      | false
            interval P1D                     | interval soon                       | false
            geometry POINT(1.5 -2)           | point (1.5,-2)                      | true
            varbit 1                         | boolean true                        | true
            varbit 0                         | boolean maybe                       | false
            varbit 01                        | varbit 1                            | false
            """)
    void spellingIsFreeAndMeaningIsNot(String expected, String actual, boolean same) {
        assertThat(SameValue.test(tagged(expected), tagged(actual))).isEqualTo(same);
    }

    private static Tagged tagged(String text) {
        String[] parts = text.split(" ", 2);
        return new Tagged(parts[0], parts[1]);
    }
}
