package dev.opencdc4j.live.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.internal.json.JsonOut;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A real Connect worker in distributed mode, in this process. Its class path has nothing of ours, nor our libraries:
 * it finds the converter in the plugin archive, by the service manifest.
 */
final class ConnectWorker implements AutoCloseable {
    private final HttpClient http = HttpClient.newHttpClient();
    private final String url = "http://" + Broker.freeAddress();
    private final URLClassLoader loader = withoutOurClasses();
    private final Object worker;

    ConnectWorker(Broker broker, Path folder) throws Exception {
        Path plugins = folder.resolve("plugins");
        unzip(Path.of(System.getProperty("connect.plugin")), plugins);
        Map<String, String> config = new HashMap<>(Map.of(
                "bootstrap.servers", broker.address,
                "group.id", "connect",
                "listeners", url,
                "plugin.path", plugins.toString(),
                "plugin.discovery", "service_load",
                "offset.flush.interval.ms", "1000",
                "key.converter", "org.apache.kafka.connect.json.JsonConverter",
                "value.converter", "org.apache.kafka.connect.json.JsonConverter"));
        for (String store : List.of("config", "offset", "status")) {
            config.put(store + ".storage.topic", "connect-" + store);
            config.put(store + ".storage.replication.factor", "1");
        }
        config.putAll(Map.of("offset.storage.partitions", "1", "status.storage.partitions", "1"));
        Class<?> main = loader.loadClass("org.apache.kafka.connect.cli.ConnectDistributed");
        Object cli = main.getConstructor(String[].class).newInstance((Object) new String[0]);
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            worker = main.getMethod("startConnect", Map.class).invoke(cli, config);
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
        Waiting.until("the worker is up", () -> send("GET", "/health", "").statusCode() == 200);
    }

    private static URLClassLoader withoutOurClasses() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar") && !entry.matches(".*(/opencdc-[^/]*|/(tools/jackson|org/apache/avro)/.*)")) {
                jars.add(Path.of(entry).toUri().toURL());
            }
        }
        return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static void unzip(Path archive, Path target) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(archive);
                Stream<Path> entries = Files.walk(zip.getPath("/"))) {
            for (Path entry : entries.toList()) {
                Files.copy(entry, target.resolve(entry.toString().substring(1)));
            }
        }
    }

    private HttpResponse<String> send(String method, String path, String json) throws Exception {
        return http.send(
                HttpRequest.newBuilder(URI.create(url + path))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** Calls the REST API, which must agree. */
    String call(String method, String path, String json) throws Exception {
        HttpResponse<String> response = send(method, path, json);
        assertThat(response.statusCode()).as(response.body()).isBetween(200, 299);
        return response.body();
    }

    /** Starts a connector whose two converters are ours, with these settings. */
    void start(String name, Map<String, String> connector, Map<String, String> converters) throws Exception {
        Map<String, String> config = new HashMap<>(connector);
        for (String side : List.of("key.converter", "value.converter")) {
            config.put(side, "dev.opencdc4j.kafka.connect.OpenCdcConverter");
            converters.forEach((setting, value) -> config.put(side + "." + setting, value));
        }
        call("PUT", "/connectors/" + name + "/config", JsonOut.text(config));
    }

    /** Fails, with the task's stack trace, if the connector has. */
    void requireSound(String name) throws Exception {
        assertThat(status(name)).doesNotContain("FAILED");
    }

    String status(String name) throws Exception {
        return send("GET", "/connectors/" + name + "/status", "").body();
    }

    @Override
    public void close() throws ReflectiveOperationException {
        worker.getClass().getMethod("stop").invoke(worker);
    }
}
