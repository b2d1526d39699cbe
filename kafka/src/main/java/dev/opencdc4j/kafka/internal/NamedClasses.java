package dev.opencdc4j.kafka.internal;

import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;

/** The classes that properties name. As for Kafka's own, a value is a class or its name. */
public final class NamedClasses {
    private NamedClasses() {}

    /** A generated class's constant, such as {@code Tables.CATALOG}. */
    public static <T> Optional<T> constant(Map<?, ?> properties, String key, String field, Class<T> type) {
        return named(properties, key).map(owner -> {
            try {
                return type.cast(owner.getField(field).get(null));
            } catch (ReflectiveOperationException | ClassCastException e) {
                throw unfit(key, "a generated class with a " + field, owner, e);
            }
        });
    }

    /** A new object, from the constructor without arguments. */
    public static <T> Optional<T> instance(Map<?, ?> properties, String key, Class<T> type) {
        return named(properties, key).map(named -> {
            try {
                return named.asSubclass(type).getConstructor().newInstance();
            } catch (ReflectiveOperationException | ClassCastException e) {
                throw unfit(
                        key, "a " + type.getSimpleName() + " with a public constructor without arguments", named, e);
            }
        });
    }

    private static Optional<Class<?>> named(Map<?, ?> properties, String key) {
        Object value = properties.get(key) instanceof Class<?> itself
                ? itself
                : Settings.of(properties)
                        .get(key)
                        .filter(name -> !name.isEmpty())
                        .orElse(null);
        try {
            return Optional.ofNullable((Class<?>) ConfigDef.parseType(key, value, ConfigDef.Type.CLASS));
        } catch (ConfigException e) {
            throw new OpenCdcException(Kind.SETTINGS, String.valueOf(e.getMessage()), e);
        }
    }

    private static OpenCdcException unfit(String key, String expected, Class<?> found, Exception cause) {
        return new OpenCdcException(
                Kind.SETTINGS, "the setting " + key + " must be " + expected + ", not " + found.getName(), cause);
    }
}
