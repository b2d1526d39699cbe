package dev.opencdc4j.kafka.connect;

import dev.opencdc4j.dialect.Dialects;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.kafka.internal.Failures;
import dev.opencdc4j.kafka.internal.Format;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.connect.components.Versioned;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jspecify.annotations.Nullable;

/**
 * A converter between Debezium's structs and any dialect. On a source it makes Debezium publish that dialect, with
 * exact values; on a sink it presents the dialect as Debezium's structs. Name it as both {@code key.converter} and
 * {@code value.converter}, with the same settings.
 */
public final class OpenCdcConverter implements Converter, Versioned {
    private static final String DEFAULT_DIALECT = "opencdc";

    private boolean isKey;
    private @Nullable FromStructs source;
    private @Nullable ToStructs sink;

    /** For Kafka Connect, which then calls {@link #configure}. */
    public OpenCdcConverter() {}

    @Override
    public ConfigDef config() {
        ConfigDef.Type text = ConfigDef.Type.STRING;
        ConfigDef.Importance high = ConfigDef.Importance.HIGH;
        return new ConfigDef()
                .define(
                        Format.DIALECT,
                        text,
                        DEFAULT_DIALECT,
                        high,
                        "The topic's dialect: " + String.join(", ", Dialects.names()))
                .define(
                        Format.CATALOG_FILE,
                        text,
                        null,
                        high,
                        "The tables, as `opencdc tables --format json` prints them")
                .define(Format.CONNECTOR_FILE, text, null, high, "The Debezium connector's own properties or JSON")
                .define(Settings.TABLE, text, null, high, "The table of events that name none")
                .define(
                        Settings.ALLOW_LOSS,
                        ConfigDef.Type.BOOLEAN,
                        false,
                        high,
                        "Go on where the dialect cannot say a change");
    }

    @Override
    public String version() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "undefined");
    }

    @Override
    public void configure(Map<String, ?> config, boolean isKey) {
        Map<String, @Nullable Object> properties = new HashMap<>(config);
        // Connect has taken the prefix off, and the dialects know a converter's settings under their full names.
        config.forEach((name, value) -> {
            properties.putIfAbsent("key.converter." + name, value);
            properties.putIfAbsent("value.converter." + name, value);
        });
        if (!isKey) {
            properties.remove("key.converter.use.schema.id");
        }
        properties.putIfAbsent(Format.DIALECT, DEFAULT_DIALECT);
        try {
            Format format = Format.of(properties);
            this.source = new FromStructs(format);
            this.sink = new ToStructs(format);
            this.isKey = isKey;
        } catch (OpenCdcException e) {
            throw (ConfigException) new ConfigException(e.getMessage()).initCause(e);
        }
    }

    @Override
    public byte @Nullable [] fromConnectData(String topic, @Nullable Schema schema, @Nullable Object value) {
        return fromConnectData(topic, null, schema, value);
    }

    @Override
    public byte @Nullable [] fromConnectData(
            String topic, @Nullable Headers headers, @Nullable Schema schema, @Nullable Object value) {
        FromStructs structs = Objects.requireNonNull(source, "configure was not called");
        try {
            return isKey ? structs.key(topic, headers, value) : structs.value(topic, headers, value);
        } catch (OpenCdcException e) {
            throw failure(e, topic);
        }
    }

    @Override
    public SchemaAndValue toConnectData(String topic, byte @Nullable [] value) {
        return toConnectData(topic, null, value);
    }

    @Override
    public SchemaAndValue toConnectData(String topic, @Nullable Headers headers, byte @Nullable [] value) {
        ToStructs structs = Objects.requireNonNull(sink, "configure was not called");
        try {
            return isKey ? structs.key(topic, headers, value) : structs.value(topic, headers, value);
        } catch (OpenCdcException e) {
            throw failure(e, topic);
        }
    }

    private static DataException failure(OpenCdcException cause, String topic) {
        return new DataException(Failures.inTopic(cause, topic), cause);
    }
}
