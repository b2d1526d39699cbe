package dev.opencdc4j.benchmarks;

import java.util.List;

/** What a user of a data-binding library writes for each table. Decimals and times stay as they are on the wire. */
@SuppressWarnings({"NullAway.Init", "IdentifierName"}) // Filled by reflection, by the columns' names.
public final class BoundClasses {
    private BoundClasses() {}

    /** A row of narrow. */
    public static final class NarrowRow {
        public long id;
        public int account_id;
        public String email;
        public String status;
        public String amount;
        public boolean active;
        public String note;
        public long updated_at;
    }

    /** An event of narrow. */
    public static final class NarrowEvent {
        public NarrowRow before;
        public NarrowRow after;
        public Source source;
        public String op;
        public long ts_ms;
    }

    /** An event of narrow with its schema, which is passed over. */
    public static final class NarrowWrapper {
        public NarrowEvent payload;
    }

    /** A row of wide. */
    public static final class WideRow {
        public long id;
        public String public_id;
        public int tenant_id;
        public long customer_id;
        public short region;
        public String status;
        public String first_name;
        public String last_name;
        public String email;
        public String phone;
        public String street;
        public String city;
        public String postcode;
        public String country;
        public String currency;
        public int quantity;
        public short attempts;
        public Long view_count;
        public String subtotal;
        public String tax;
        public String discount;
        public String fx_rate;
        public String lifetime_value;
        public Float weight_kg;
        public Double latitude;
        public Double longitude;
        public boolean is_gift;
        public boolean is_paid;
        public Boolean opted_in;
        public Integer birth_date;
        public int due_date;
        public Long slot_time;
        public long created_at;
        public long updated_at;
        public String paid_at;
        public String shipped_at;
        public String checksum;
        public String attributes;
        public List<String> tags;
        public String remarks;
    }

    /** An event of wide. */
    public static final class WideEvent {
        public WideRow before;
        public WideRow after;
        public Source source;
        public String op;
        public long ts_ms;
    }

    /** An event of wide with its schema, which is passed over. */
    public static final class WideWrapper {
        public WideEvent payload;
    }

    /** What a consumer needs of the source block. */
    public static final class Source {
        public String db;
        public String schema;
        public String table;
        public long lsn;
        public long ts_ms;
    }
}
