package dev.opencdc4j.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.networknt.schema.OutputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.opencdc4j.benchmarks.tables.Tables;
import dev.opencdc4j.dialect.Settings;
import dev.opencdc4j.schemas.Schemas;
import dev.opencdc4j.schemas.Validator;
import java.util.Arrays;
import java.util.function.Predicate;
import org.everit.json.schema.ValidationException;
import org.everit.json.schema.loader.SchemaLoader;
import org.json.JSONObject;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import tools.jackson.databind.json.JsonMapper;

/**
 * The bytes of a Debezium event to a verdict under its table's schema. Each benchmark gives the number of events that it
 * refused. An invalid event has text in place of its id, and each contender finds all of its violations.
 */
@State(Scope.Thread)
@OperationsPerInvocation(Workload.EVENTS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls setUp.
public class Validate {
    @Param
    public Workload workload;

    @Param({"true", "false"})
    public boolean withSchema;

    @Param({"true", "false"})
    public boolean valid;

    private final JsonMapper mapper = new JsonMapper();
    private byte[][] values;
    private Validator validator;
    private com.networknt.schema.Schema networknt;
    private org.everit.json.schema.Schema everit;

    @Setup
    public void setUp() {
        values = Arrays.stream(workload.values(withSchema))
                .map(value -> valid
                        ? value
                        : new String(value, UTF_8)
                                .replaceFirst("\\{\"id\":\\d+", "{\"id\":\"none\"")
                                .getBytes(UTF_8))
                .toArray(byte[][]::new);
        validator = Validator.of("debezium", Tables.CATALOG, Settings.connectorDefaults());
        String schema = Schemas.of("debezium").value(workload.table().table(), Settings.connectorDefaults());
        networknt =
                SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(schema);
        networknt.initializeValidators();
        everit = SchemaLoader.load(new JSONObject(schema));
    }

    @Benchmark
    public int opencdc4j() {
        return refusals(value -> validator.validate(value).isEmpty());
    }

    /** For valid events, its fastest form, which stops at a violation and explains nothing. */
    @Benchmark
    public int networknt() {
        return refusals(value -> valid
                ? networknt.validate(mapper.readTree(value), OutputFormat.BOOLEAN)
                : networknt.validate(mapper.readTree(value)).isEmpty());
    }

    @Benchmark
    public int everit() {
        return refusals(value -> {
            try {
                everit.validate(new JSONObject(new String(value, UTF_8)));
                return true;
            } catch (ValidationException e) {
                return e.getAllMessages().isEmpty();
            }
        });
    }

    private int refusals(Predicate<byte[]> accepts) {
        int refused = 0;
        for (byte[] value : values) {
            refused += accepts.test(value) ? 0 : 1;
        }
        return refused;
    }
}
