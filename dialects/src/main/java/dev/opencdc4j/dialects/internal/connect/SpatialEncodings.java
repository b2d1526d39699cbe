package dev.opencdc4j.dialects.internal.connect;

import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.BYTES;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.DOUBLE;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.INT32;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.MAP;
import static dev.opencdc4j.dialects.internal.connect.ConnectSchema.Type.STRING;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.internal.json.Plain;
import dev.opencdc4j.internal.text.Numbers;
import dev.opencdc4j.value.Bytes;
import dev.opencdc4j.value.Geometry;
import dev.opencdc4j.value.Point;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The encodings of spatial values. PostgreSQL's own shapes, but for the point, are read as the database's text. */
final class SpatialEncodings {
    static final ConnectSchema POINT = ConnectSchema.struct(
            Logical.POINT, DOUBLE.required("x"), DOUBLE.required("y"), BYTES.optional("wkb"), INT32.optional("srid"));
    static final ConnectSchema CIRCLE =
            ConnectSchema.struct(Logical.CIRCLE, POINT.required().as("center"), DOUBLE.required("radius"));
    static final ConnectSchema LINE =
            ConnectSchema.struct(Logical.LINE, DOUBLE.required("a"), DOUBLE.required("b"), DOUBLE.required("c"));

    private static final Pattern NUMBER = Pattern.compile("[^(){}\\[\\]<>, ]+");
    private static final Pattern WKT_POINT = Pattern.compile("[^(), ]+ [^(), ]+");

    private SpatialEncodings() {}

    static ConnectSchema geometrySchema(String name) {
        return ConnectSchema.struct(
                name,
                BYTES.required("wkb"),
                INT32.optional("srid"),
                ConnectSchema.container(MAP, "", STRING.schema().required()).as("extensions"));
    }

    static Encoding point() {
        return of(SpatialEncodings::toPoint, Point.class, point -> pointStruct(point, null));
    }

    /** MySQL's POINT is a geometry, with a reference system. */
    static Encoding pointAsGeometry() {
        return of(
                struct -> struct.get("wkb") != null
                        ? toGeometry(struct)
                        : new Geometry(wkb(toPoint(struct)), srid(struct)),
                Geometry.class,
                geometry -> {
                    ByteBuffer wkb = geometry.wkb().asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
                    return wkb.remaining() != 21
                            ? null
                            : pointStruct(new Point(wkb.getDouble(5), wkb.getDouble(13)), geometry.srid());
                });
    }

    /** A geometry; or a box, lseg, path or polygon, which {@code shape} names for the writer. */
    static Encoding geometry(String shape) {
        return of(
                struct -> struct.get("extensions") instanceof Map<?, ?> extensions
                                && extensions.get("type") instanceof String type
                        ? shapeText(type, "true".equals(extensions.get("closed")), toGeometry(struct))
                        : toGeometry(struct),
                Object.class,
                value -> value instanceof Geometry geometry
                        ? geometryStruct(geometry, null)
                        : value instanceof String text ? shapeStruct(shape, text) : null);
    }

    static Encoding circle() {
        return of(
                struct -> "<" + toPoint(Plain.object(struct.get("center"))) + "," + text(struct, "radius") + ">",
                String.class,
                text -> {
                    List<Double> numbers = numbers(text);
                    return numbers.size() != 3
                            ? null
                            : struct(
                                    "center",
                                    pointStruct(new Point(numbers.get(0), numbers.get(1)), null),
                                    "radius",
                                    numbers.get(2));
                });
    }

    static Encoding line() {
        return of(
                struct -> "{" + text(struct, "a") + "," + text(struct, "b") + "," + text(struct, "c") + "}",
                String.class,
                text -> {
                    List<Double> numbers = numbers(text);
                    return numbers.size() != 3
                            ? null
                            : struct("a", numbers.get(0), "b", numbers.get(1), "c", numbers.get(2));
                });
    }

    /** A box and a polygon come as a closed ring, the box starting at its upper right corner. */
    private static Object shapeText(String type, boolean closed, Geometry geometry) {
        List<String> points = WKT_POINT
                .matcher(geometry.toString())
                .results()
                .map(pair -> "(" + pair.group().replace(' ', ',') + ")")
                .toList();
        if (points.size() < (type.equals("box") ? 3 : 1)) {
            throw OpenCdcException.expected("the points of a " + type, geometry);
        }
        return switch (type) {
            case "box" -> points.get(0) + "," + points.get(2);
            case "polygon" -> "(" + String.join(",", points.subList(0, Math.max(1, points.size() - 1))) + ")";
            case "lseg", "path" -> (closed ? "(" : "[") + String.join(",", points) + (closed ? ")" : "]");
            default -> geometry;
        };
    }

    private static @Nullable Object shapeStruct(String type, String text) {
        List<Double> numbers = numbers(text);
        List<Point> points = new ArrayList<>();
        for (int i = 0; i + 1 < numbers.size(); i += 2) {
            points.add(new Point(numbers.get(i), numbers.get(i + 1)));
        }
        if (points.isEmpty()) {
            return null;
        }
        Point first = points.get(0);
        Point last = points.get(points.size() - 1);
        if (type.equals("box")) {
            points = List.of(first, new Point(first.x(), last.y()), last, new Point(last.x(), first.y()), first);
        } else if (type.equals("polygon")) {
            points.add(first);
        }
        String list = points.stream().map(SpatialEncodings::wkt).collect(Collectors.joining(","));
        boolean ring = type.equals("box") || type.equals("polygon");
        return geometryStruct(
                Geometry.parse(ring ? "POLYGON((" + list + "))" : "LINESTRING(" + list + ")"),
                type.equals("path")
                        ? struct("type", type, "closed", String.valueOf(text.startsWith("(")))
                        : struct("type", type));
    }

    private static Point toPoint(Map<String, @Nullable Object> struct) {
        return new Point(number(struct, "x"), number(struct, "y"));
    }

    private static Geometry toGeometry(Map<String, @Nullable Object> struct) {
        if (!(struct.get("wkb") instanceof byte[] wkb)) {
            throw Plain.unexpected("a geometry's wkb in base64", struct.get("wkb"));
        }
        return new Geometry(Bytes.adopt(wkb), srid(struct));
    }

    private static @Nullable Integer srid(Map<String, @Nullable Object> struct) {
        return Plain.optional(struct, "srid", Plain::int32);
    }

    private static Object pointStruct(Point point, @Nullable Integer srid) {
        return struct(
                "x",
                point.x(),
                "y",
                point.y(),
                "wkb",
                wkb(point).toByteArray(),
                "srid",
                srid == null ? null : (Object) srid.longValue());
    }

    private static Object geometryStruct(Geometry geometry, @Nullable Object extensions) {
        Integer srid = geometry.srid();
        return struct(
                "wkb",
                geometry.wkb().toByteArray(),
                "srid",
                srid == null ? null : (Object) srid.longValue(),
                "extensions",
                extensions);
    }

    private static Bytes wkb(Point point) {
        return Geometry.parse("POINT(" + wkt(point) + ")").wkb();
    }

    private static String wkt(Point point) {
        return Numbers.shortest(point.x()) + " " + Numbers.shortest(point.y());
    }

    private static double number(Map<String, @Nullable Object> struct, String name) {
        if (!(struct.get(name) instanceof Double number)) {
            throw Plain.unexpected("a number as " + name, struct.get(name));
        }
        return number;
    }

    private static String text(Map<String, @Nullable Object> struct, String name) {
        return Numbers.shortest(number(struct, name));
    }

    private static List<Double> numbers(String shape) {
        return NUMBER.matcher(shape)
                .results()
                .map(MatchResult::group)
                .map(Numbers::parseDouble)
                .toList();
    }

    private static Object struct(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> struct = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            struct.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        }
        return struct;
    }

    private static <V> Encoding of(
            Function<Map<String, @Nullable Object>, Object> decoder, Class<V> type, Encoding.Encoder<V> encoder) {
        return Encoding.of(
                Map.class,
                "a spatial value as an object",
                struct -> decoder.apply(Plain.object(struct)),
                type,
                encoder);
    }
}
