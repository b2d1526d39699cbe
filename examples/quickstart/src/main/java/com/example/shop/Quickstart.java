package com.example.shop;

import com.example.shop.tables.Customers;
import com.example.shop.tables.OrderLines;
import com.example.shop.tables.OrderStatus;
import com.example.shop.tables.Orders;
import com.example.shop.tables.PageViews;
import com.example.shop.tables.Tables;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.EventReader;
import dev.opencdc4j.dialect.EventWriter;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.model.ChangeRecord;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.model.Operation;
import dev.opencdc4j.schemas.Validator;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.RowChange;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.List;

/** The records in {@code com.example.shop.tables} are generated from the SQL in {@code src/main/opencdc}. */
public final class Quickstart {
    private final Dialect debezium = Dialects.named("debezium", Settings.connectorDefaults());
    private final PrintStream out;

    Quickstart(PrintStream out) {
        this.out = out;
    }

    public static void main(String[] args) {
        new Quickstart(new PrintStream(System.out, true, StandardCharsets.UTF_8)).run();
    }

    void run() {
        consume();
        readEveryDialect();
        travelAsAvro();
        produce();
    }

    /** Typed changes as they come, and the tables that they add up to. */
    private void consume() {
        EventReader reader = debezium.reader(Tables.CATALOG);
        Replica<Customers> customers = Replica.of(Customers.TABLE);
        Replica<Orders> orders = Replica.of(Orders.TABLE);
        Replica<OrderLines> lines = Replica.of(OrderLines.TABLE);
        Replica<PageViews> views = Replica.of(PageViews.TABLE);

        out.println("Changes to orders");
        for (Message message : Samples.topic()) {
            for (Event event : reader.read(message)) {
                Orders.TABLE.changeOf(event).ifPresent(this::print);
                List.of(customers, orders, lines, views).forEach(replica -> replica.apply(event));
            }
        }

        out.println("\nFinal tables");
        customers.rows().forEach(this::print);
        orders.rows().forEach(this::print);
        lines.rows().forEach(this::print);
        views.rows().forEach(this::print);
    }

    private void print(RowChange<Orders> change) {
        Orders order = change.after().or(change::before).orElseThrow();
        String changed = change.operation() == Operation.UPDATE ? ", changed " + change.changed() : "";
        print(change.operation() + " " + change.key() + ": " + order.status() + ", " + order.total() + " at "
                + order.placedAt() + changed);
    }

    /** One record type reads them all. MapR's events name no table, so the settings do. */
    private void readEveryDialect() {
        out.println("\nOne order in four dialects");
        for (String name : List.of("debezium", "opencdc", "upsolver", "mapr")) {
            EventReader reader = Dialects.named(
                            name, Settings.connectorDefaults().withTable("orders"))
                    .reader(Tables.CATALOG);
            for (Event event : reader.read(Samples.order(name))) {
                Orders.TABLE.changeOf(event).flatMap(RowChange::after).ifPresent(order -> print(name + ": " + order));
            }
        }
    }

    /** Only the dialect's name changes. With no registry in the settings, each message carries its schema. */
    private void travelAsAvro() {
        out.println("\nThe same changes through Avro");
        EventReader json = debezium.reader(Tables.CATALOG);
        List<Event> changes = Samples.topic().stream()
                .flatMap(message -> json.read(message).stream())
                .filter(ChangeRecord.class::isInstance)
                .toList();
        for (String name : List.of("debezium-avro", "opencdc-avro", "typed-avro")) {
            Dialect avro = Dialects.named(name, Settings.none());
            EventWriter writer = avro.writer(Tables.CATALOG);
            EventReader reader = avro.reader(Tables.CATALOG);
            long equal = changes.stream()
                    .filter(change ->
                            reader.read(writer.write(change).messages().get(0)).contains(change))
                    .count();
            print(name + ": " + equal + " of " + changes.size() + " came back equal");
        }
    }

    /** A producer validates each message before it publishes it. */
    private void produce() {
        out.println("\nValidating before publishing");
        Orders before = new Orders(
                1004, 4, OrderStatus.NEW, new BigDecimal("42.50"), LocalDateTime.of(2024, 4, 2, 9, 30), null);
        EventWriter writer = debezium.writer(Tables.CATALOG);
        Validator validator = Validator.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        // The column is a numeric(12,2), which the second total does not fit.
        for (String total : List.of("45.00", "45000000000.00")) {
            Orders after =
                    before.toBuilder().set(Orders.TOTAL, new BigDecimal(total)).build();
            List<Message> messages =
                    writer.write(Orders.TABLE.update(before, after).record()).messages();
            try {
                messages.forEach(validator::require);
                messages.forEach(message -> print("published a total of " + total + " to "
                        + message.topic().orElseThrow()));
            } catch (OpenCdcException refusal) {
                print("refused: " + refusal.getMessage());
            }
        }
    }

    /** Some of the shop's texts run to kilobytes. */
    private void print(Object line) {
        out.println("  " + line.toString().replaceAll("=([^,]{24})[^,\\]]{40,}", "=$1..."));
    }
}
