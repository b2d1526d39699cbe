package dev.opencdc4j.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A speed that the project aims at.
 *
 * @param label the work and the peer, in words
 * @param work a pattern for the {@linkplain Figure#work() works} that it holds for
 * @param peers a pattern for the contenders, of which the fastest counts
 * @param ratio how many times as fast ours is to be
 */
record Target(String label, String work, String peers, double ratio) {
    private static final String READERS = "flink|debeziumSerdes|jsonConverter";

    static final List<Target> ALL = List.of(
            new Target("Read Debezium JSON with schema, beside Flink", "ReadDebezium withSchema=true.*", READERS, 8),
            new Target("The same, beside fastjson2", "ReadDebezium withSchema=true.*", "fastjson2", 2),
            new Target(
                    "Read Debezium JSON without schema, beside Flink", "ReadDebezium withSchema=false.*", READERS, 2),
            new Target(
                    "Write Debezium JSON with schema, beside JsonConverter",
                    "WriteDebezium withSchema=true.*",
                    "jsonConverter",
                    2),
            new Target(
                    "Write it without schema, beside JsonConverter",
                    "WriteDebezium withSchema=false.*",
                    "jsonConverter",
                    2),
            new Target("Validate, beside networknt", "Validate valid=true withSchema=false.*", "networknt", 4),
            new Target("Read Avro, beside SpecificDatumReader", "ReadAvro.*", "specificFastReader", 2),
            new Target("Write Avro, beside SpecificDatumWriter", "WriteAvro.*", "specificWriter", 2),
            new Target("Read Maxwell, beside Flink", "ReadBinlog dialect=maxwell.*", "flink", 2),
            new Target("Read Canal, beside Flink", "ReadBinlog dialect=canal.*", "flink", 2),
            new Target("Generate 375 tables, beside jOOQ and avro-compiler", "Generate", "jooq|avroCompiler", 3),
            new Target(
                    "Read through the serde, beside the bare reader",
                    "ReadKafka withSchema=false.*",
                    "bareReader",
                    0.9),
            new Target("Convert for a Connect source, beside JsonConverter", "ConvertSource.*", "jsonConverter", 2),
            new Target("Convert for a Connect sink, beside JsonConverter", "ConvertSink.*", "jsonConverter", 2),
            new Target(
                    "Convert on two cores, beside our library on one",
                    "Convert events=1000000",
                    "libraryOnOneThread",
                    1.5));

    /** The ratios that were measured, one for each work. */
    List<Double> measured(Map<String, List<Figure>> byWork) {
        List<Double> ratios = new ArrayList<>();
        byWork.forEach((name, figures) -> {
            double ours = fastest(figures, Figure.OURS);
            double peer = fastest(figures, peers);
            if (name.matches(work) && ours > 0 && peer > 0) {
                ratios.add(ours / peer);
            }
        });
        return ratios;
    }

    private static double fastest(List<Figure> figures, String contenders) {
        return figures.stream()
                .filter(figure -> figure.contender().matches(contenders))
                .mapToDouble(Figure::speed)
                .max()
                .orElse(0);
    }
}
