package com.example.shop.spring;

import com.example.shop.tables.Orders;
import dev.opencdc4j.typed.Replica;
import dev.opencdc4j.typed.RowChange;
import java.util.List;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.messaging.handler.annotation.Payload;
import org.springframework.stereotype.Component;

/** The current orders. */
@Component
class OrderBook {
    private final Replica<Orders> orders = Replica.of(Orders.TABLE);

    /** A tombstone is null. It follows its delete, which has done the work unless the topic is compacted. */
    @KafkaListener(topics = "pg.public.orders")
    synchronized void on(@Payload(required = false) RowChange<Orders> change) {
        if (change != null) {
            orders.apply(change.record());
        }
    }

    synchronized List<Orders> rows() {
        return orders.rows();
    }
}
