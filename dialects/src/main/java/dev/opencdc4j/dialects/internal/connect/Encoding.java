package dev.opencdc4j.dialects.internal.connect;

import dev.opencdc4j.internal.json.Plain;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Between a wire value (see {@link ConnectSchema}) and a value of the model. Neither is null. */
abstract class Encoding {
    static final Predicate<Object> ALWAYS = value -> true;

    abstract Object decode(Object wire);

    /** The nearest wire value, which may have lost something; null if there is none at all. */
    abstract @Nullable Object encode(Object value);

    /** Where this is set, it tells values that plainly come back from their wire value, which spares a check. */
    @Nullable
    Predicate<Object> exact;

    /** Values of exactly this class are their own wire values, which spares a call. */
    Class<?> unchanged = Void.class;

    /** This encoding, which leaves values of {@code type} as they are both ways. */
    Encoding leaving(Class<?> type) {
        unchanged = type;
        return this;
    }

    /** This encoding, which loses nothing of the values that pass {@code test}. */
    Encoding exactWhen(Predicate<Object> test) {
        exact = test;
        return this;
    }

    Encoding alwaysExact() {
        return exactWhen(ALWAYS);
    }

    /** Spares an integer its box. */
    Object decode(long wire) {
        return decode((Object) wire);
    }

    /** An encoding of values of one class as wire values of one class. */
    static <W, V> Encoding of(
            Class<W> wireClass, String expected, Function<W, Object> decoder, Class<V> valueClass, Encoder<V> encoder) {
        return new Encoding() {
            @Override
            Object decode(Object wire) {
                if (!wireClass.isInstance(wire)) {
                    throw Plain.unexpected(expected, wire);
                }
                return decoder.apply(wireClass.cast(wire));
            }

            @Override
            @Nullable
            Object encode(Object value) {
                return valueClass.isInstance(value) ? encoder.encode(valueClass.cast(value)) : null;
            }
        };
    }

    static <V> Encoding ofText(Function<String, Object> decoder, Class<V> valueClass, Encoder<V> encoder) {
        return of(String.class, "a string", decoder, valueClass, encoder);
    }

    static <V> Encoding ofInteger(LongFunction<Object> decoder, Class<V> valueClass, ToLongFunction<V> encoder) {
        return new Encoding() {
            @Override
            Object decode(long wire) {
                return decoder.apply(wire);
            }

            @Override
            Object decode(Object wire) {
                return decoder.apply(Plain.integer(wire));
            }

            @Override
            @Nullable
            Object encode(Object value) {
                try {
                    return valueClass.isInstance(value) ? encoder.applyAsLong(valueClass.cast(value)) : null;
                } catch (ArithmeticException outOfRange) {
                    return null;
                }
            }
        };
    }

    /** The value is its own wire value. */
    static <V> Encoding identity(Class<V> type, String expected) {
        return new Encoding() {
            @Override
            Object decode(Object wire) {
                if (wire.getClass() != type) {
                    throw Plain.unexpected(expected, wire);
                }
                return wire;
            }

            @Override
            @Nullable
            Object encode(Object value) {
                return value.getClass() == type ? value : null;
            }
        }.leaving(type);
    }

    interface Encoder<V> {
        @Nullable
        Object encode(V value);
    }
}
