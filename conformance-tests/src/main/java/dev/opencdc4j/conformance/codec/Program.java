package dev.opencdc4j.conformance.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opencdc4j.error.OpenCdcException;
import dev.opencdc4j.error.OpenCdcException.Kind;
import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A codec in another process. After a crash, a hang or garbage it is started anew for the next request. */
final class Program implements Endpoint, AutoCloseable {
    /** A program that has let so many requests time out, and has answered none, is given up. */
    static final int PATIENCE = 5;

    private static final Duration GRACE = Duration.ofSeconds(1);
    private static final Duration START_UP = Duration.ofSeconds(10);

    private final List<String> command;
    private final Duration timeout;
    private @Nullable Running running;
    private long lastId;
    private int timeouts;
    private boolean answered;

    Program(List<String> command, Duration timeout) {
        this.command = List.copyOf(command);
        this.timeout = timeout;
    }

    @Override
    public Map<String, @Nullable Object> ask(Map<String, @Nullable Object> request) throws NoAnswer {
        Running process = running;
        if (process == null) {
            process = running = new Running(start());
            Map<String, @Nullable Object> greeting = exchange(process, CodecKit.HELLO, timeout.plus(START_UP));
            if (request.equals(CodecKit.HELLO)) {
                return greeting;
            }
        }
        Map<String, @Nullable Object> reply = exchange(process, request, timeout);
        answered = true;
        return reply;
    }

    @Override
    public boolean isMute() {
        return !answered && timeouts >= PATIENCE;
    }

    private Process start() throws NoAnswer {
        try {
            return new ProcessBuilder(command).start();
        } catch (IOException e) {
            if (lastId > 0) {
                throw new NoAnswer("could not be started again: " + e.getMessage());
            }
            throw new OpenCdcException(
                    Kind.SETTINGS,
                    e.getMessage() + "; after --, give the program and each argument as a word of its own",
                    e);
        }
    }

    private Map<String, @Nullable Object> exchange(
            Running process, Map<String, @Nullable Object> request, Duration limit) throws NoAnswer {
        Long id = ++lastId;
        String problem;
        try {
            byte[] line = process.exchange(Members.merge(Members.of("id", id), request))
                    .get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (line != null && parse(line) instanceof Map<?, ?> reply && id.equals(reply.get("id"))) {
                return Plain.object(reply);
            }
            problem = line == null
                    ? process.ending()
                    : "expected a line of JSON with \"id\": " + id + ", found "
                            + MessageJson.shorten(MessageJson.show(line).strip(), 200)
                            + "; logs belong on standard error";
        } catch (TimeoutException e) {
            timeouts++;
            problem = "no reply within "
                    + BigDecimal.valueOf(limit.toMillis(), 3)
                            .stripTrailingZeros()
                            .toPlainString() + " s; end each reply with a line feed and flush it, or raise --timeout";
        } catch (ExecutionException e) {
            problem = e.getCause() instanceof OpenCdcException tooLong ? tooLong.problem() : process.ending();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            problem = "the run was interrupted";
        }
        running = null;
        process.kill();
        throw new NoAnswer(problem + process.lastWords());
    }

    private static @Nullable Object parse(byte[] line) {
        try {
            return Json.DEFAULT.parse(line);
        } catch (OpenCdcException e) {
            return null;
        }
    }

    @Override
    public void close() {
        if (running != null) {
            running.stop();
            running = null;
        }
    }

    /** One life of the program. Its pipes are served by threads of their own, since any of them may block for ever. */
    private static final class Running {
        private static final int LOG_KEPT = 1500;

        private final Process process;
        private final Lines replies;

        @SuppressWarnings("JdkObsolete") // Two threads use it.
        private final StringBuffer log = new StringBuffer();

        private final ExecutorService threads = Executors.newFixedThreadPool(2, work -> {
            Thread thread = new Thread(work, "opencdc-conform");
            thread.setDaemon(true);
            return thread;
        });
        private final Future<?> logging;
        private final Thread onExit = new Thread(this::destroy);

        Running(Process process) {
            this.process = process;
            this.replies = new Lines(process.getInputStream());
            this.logging = threads.submit(this::keepLog);
            Runtime.getRuntime().addShutdownHook(onExit);
        }

        private boolean keepLog() throws IOException {
            try (Reader errors = process.errorReader(UTF_8)) {
                char[] chars = new char[8192];
                for (int count; (count = errors.read(chars)) > 0; ) {
                    log.append(chars, 0, count).delete(0, Math.max(0, log.length() - LOG_KEPT));
                }
            }
            return true;
        }

        Future<byte @Nullable []> exchange(Map<String, @Nullable Object> request) {
            log.setLength(0);
            return threads.<byte @Nullable []>submit(() -> {
                Lines.write(request, process.getOutputStream());
                return replies.next();
            });
        }

        String ending() {
            return waitFor(process.onExit())
                    ? "the program ended with exit code " + process.exitValue() + " and no reply"
                    : "the program closed its standard input or output";
        }

        String lastWords() {
            waitFor(logging);
            String words = log.toString().strip();
            return words.isEmpty() ? "" : "\nits standard error ends:\n" + words;
        }

        /** Ends its input, and gives it a moment to leave by itself. */
        void stop() {
            List<ProcessHandle> children = process.descendants().toList();
            waitFor(threads.submit(() -> {
                process.getOutputStream().close();
                return process.waitFor();
            }));
            children.forEach(ProcessHandle::destroyForcibly);
            kill();
        }

        void kill() {
            destroy();
            threads.shutdown();
            Runtime.getRuntime().removeShutdownHook(onExit);
        }

        /** By its handle, since {@link Process#destroyForcibly} would wait for a blocked pipe. */
        private void destroy() {
            List<ProcessHandle> children = process.descendants().toList();
            process.toHandle().destroyForcibly();
            children.forEach(ProcessHandle::destroyForcibly);
        }

        private static boolean waitFor(Future<?> work) {
            try {
                work.get(GRACE.toMillis(), TimeUnit.MILLISECONDS);
                return true;
            } catch (ExecutionException | TimeoutException e) {
                return false;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
    }
}
