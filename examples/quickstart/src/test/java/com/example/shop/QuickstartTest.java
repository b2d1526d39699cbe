package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class QuickstartTest {
    private static final String ORDER =
            "Orders[id=1003, customerId=4, status=NEW, total=42.50, placedAt=2024-04-01T15:05:00.500, terms=null]";

    @Test
    void printsWhatTheShopsSqlDid() {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        new Quickstart(new PrintStream(output, true, UTF_8)).run();

        assertThat(output.toString(UTF_8))
                .contains("update Key[id=1001]: SHIPPED", "changed [status]", "delete Key[id=1002]")
                .contains("Customers[id=5, email=eli@example.com", "creditLimit=-10.05", "  " + ORDER)
                .contains("debezium: " + ORDER, "opencdc: " + ORDER, "upsolver: " + ORDER, "mapr: " + ORDER)
                .containsPattern("debezium-avro: ([1-9]\\d+) of \\1 came back equal")
                .containsPattern("opencdc-avro: ([1-9]\\d+) of \\1 came back equal")
                .containsPattern("typed-avro: ([1-9]\\d+) of \\1 came back equal")
                .contains(
                        "published a total of 45.00",
                        "refused: topic opencdc.orders: table orders, column total, at /payload/after/total: expected a decimal of precision 12 and scale 2")
                .doesNotContain("published a total of 45000000000.00");
    }
}
