package dev.opencdc4j.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.internal.json.Json;
import dev.opencdc4j.internal.json.Plain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConformCodecTest {
    private static final List<String> ADAPTER = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "conform",
            "adapter");

    /** A validator that never finds anything. */
    private static final List<String> IDLE = List.of("sh", "-c", """
            n=1
            read -r line; echo '{"id":1,"protocol":1,"name":"idle","dialects":{"upsolver":["validate"]}}'
            while read -r line; do n=$((n+1)); echo '{"id":'$n',"violations":[]}'; done""");

    @TempDir
    Path folder;

    @Test
    void ourAdapterPassesEveryCaseAsAProcess() throws IOException {
        Run run = Run.of(
                        "conform",
                        "codec",
                        "--level",
                        "extension",
                        "--timeout",
                        "60",
                        "--json",
                        "-",
                        "--junit-xml",
                        folder.resolve("r.xml"),
                        "--html",
                        folder.resolve("r.html"),
                        "--",
                        ADAPTER)
                .exits(0);

        List<Object> results =
                Plain.array(Plain.object(Json.DEFAULT.parse(run.out())).get("results"));
        assertThat(results)
                .hasSameSizeAs(Run.of("conform", "cases").exits(0).lines())
                .allMatch(result -> Plain.object(result).get("verdict").equals("pass"));
        assertThat(run.err()).contains("conforms at level EXTENSION");
        assertThat(Files.readString(folder.resolve("r.xml"))).contains("failures=\"0\" errors=\"0\" skipped=\"0\"");
        assertThat(Files.readString(folder.resolve("r.html"))).contains("Conforms at level EXTENSION");
    }

    @Test
    void aListOfKnownFailuresIsWrittenAndThenHeldTo() throws IOException {
        Path list = folder.resolve("known.txt");
        List<Object> command = List.of("conform", "codec", "--known-failures", list);

        assertThat(Run.of("conform", "codec", "--", IDLE).exits(1).out())
                .contains("--only upsolver/v1/invalid/composed/no-data:validate -- sh -c 'n=1");
        assertThat(Run.of(command, "--", IDLE).exits(2).err()).contains("known.txt: no such file");
        Run.of(command, "--update-known-failures", "--", IDLE).exits(0);
        assertThat(Run.of(command, "--", IDLE).exits(0).out()).containsPattern("but for \\d+ known failures");

        String listed = Files.readString(list);
        Files.writeString(list, listed + "upsolver/v1/valid/composed/insert:validate\n");
        assertThat(Run.of(command, "--", IDLE).exits(1).out())
                .contains("insert:validate is listed as a known failure, but did not fail");
        Run.of(command, "--update-known-failures", "--", "true").exits(1);
        assertThat(Files.readString(list)).startsWith(listed);
    }

    @Test
    void whatCannotRunIsToldApartFromWhatDoesNotConform() {
        assertThat(Run.of("conform", "codec", "--", "true").exits(1).out()).contains("the handshake failed");
        assertThat(Run.of("conform", "codec", "--html", folder.resolve("r.html"), "--", folder.resolve("missing"))
                        .exits(2)
                        .err())
                .contains("missing");
        assertThat(folder).isEmptyDirectory();
        assertThat(Run.of("conform", "codec", "--only", "nothing", "--", "true")
                        .exits(2)
                        .err())
                .contains("no case or rule matches nothing");
        assertThat(Run.of("conform", "codec", "--cases", folder, "--", "true")
                        .exits(2)
                        .err())
                .contains("expected a folder with rules/");
        Run.of("conform", "codec", "--timeout", "0", "--", "true").exits(2);
        Run.of("conform", "codec", "--json", "-", "--html", "-", "--", "true").exits(2);
        Run.of("conform", "codec").exits(2);
        Run.of("conform").exits(2);
    }

    @Test
    void anExportIsTheKitsOwnCases() {
        Run.of("conform", "cases", "--export", folder).exits(0);

        assertThat(folder.resolve("schemas/protocol.schema.json")).exists();
        assertThat(folder.resolve("cases/opencdc/v1/valid/written.json")).exists();
        assertThat(Run.of("conform", "cases", "--cases", folder, "--only", "DBZ-21")
                        .exits(0)
                        .lines())
                .contains("debezium/3.7/invalid/values/unit-not-told:read\tDBZ-21\tEXTENSION")
                .doesNotHaveDuplicates();
        assertThat(Run.of("conform", "cases", "--only", "DBZ-9", "--format", "json")
                        .exits(0)
                        .out())
                .contains("\"int32\"")
                .doesNotContain("$use");
    }

    @Test
    void theAdapterAnswersALineThatIsNoRequest() {
        assertThat(Run.piping("what?\n{\"id\":2,\"command\":\"dance\"}\r\n", "conform", "adapter")
                        .exits(0)
                        .lines())
                .hasSize(2)
                .allMatch(line -> line.contains("\"error\":\"not a request: "));
    }
}
