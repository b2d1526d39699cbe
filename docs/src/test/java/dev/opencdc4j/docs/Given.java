package dev.opencdc4j.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.shop.tables.OrderStatus;
import com.example.shop.tables.Orders;
import com.example.shop.tables.Tables;
import dev.opencdc4j.dialect.Dialect;
import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Message;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.model.Event;
import dev.opencdc4j.schemas.Validator;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What a sample may use without declaring it. A sample's own variable hides the field of that name. */
public abstract class Given {
    protected final Dialect debezium = Dialects.named("debezium", Settings.connectorDefaults());
    protected final Validator validator = Validator.of("debezium", Tables.CATALOG, Settings.connectorDefaults());

    protected final Orders before =
            new Orders(1001, 1, OrderStatus.PAID, new BigDecimal("59.97"), LocalDateTime.of(2024, 3, 1, 10, 15), null);
    protected final Orders after =
            before.toBuilder().set(Orders.STATUS, OrderStatus.SHIPPED).build();
    protected final byte[] keyBytes = "{\"id\":1001}".getBytes(UTF_8);
    protected final byte[] valueBytes = """
            {"before":{"id":1001,"customer_id":1,"status":"paid","total":"F20=","placed_at":1709288100000,"terms":null},
             "after":{"id":1001,"customer_id":1,"status":"shipped","total":"F20=","placed_at":1709288100000,"terms":null},
             "source":{"connector":"postgresql","db":"shop","schema":"public","table":"orders","lsn":56530528},"op":"u"}
            """.getBytes(UTF_8);
    protected final Message message = Message.of(keyBytes, valueBytes);
    /** The update from {@link #before} to {@link #after}. */
    protected final Event event = debezium.reader(Tables.CATALOG).read(message).get(0);

    final List<String> logged = new ArrayList<>();

    /** The sample's statements. */
    protected abstract void run() throws Exception;

    protected void log(Object... values) {
        logged.add(Arrays.toString(values));
    }
}
