package dev.opencdc4j.codegen.internal.records;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.model.StructuredData;
import dev.opencdc4j.table.Catalog;
import dev.opencdc4j.table.Table;
import dev.opencdc4j.typed.TypedTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** More seeds: {@code -Dawkward.seeds=200}. */
class AwkwardCatalogsTest {
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("awkward.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void compileDescribeTheirTablesAndKeepEveryValue(long seed) {
        Awkward awkward = new Awkward(seed);
        Catalog source = awkward.catalog(25);
        Generator generator = Generator.of(source, Compiled.USUAL);
        Compiled compiled = Compiled.of(seed % 2 == 0 ? generator : generator.inAscii());

        assertThat(compiled.catalog().tables()).hasSameSizeAs(source.tables());
        for (int i = 0; i < source.tables().size(); i++) {
            Table original = source.tables().get(i);
            Table generated = compiled.catalog().tables().get(i);

            assertThat(Catalogs.withoutComments(generated)).isEqualTo(Catalogs.withoutComments(original));
            assertThat(source.tables())
                    .filteredOn(other -> other.name().schema() != null && generated.matches(other.name()))
                    .isSubsetOf(original);
        }
        for (TypedTable<Object> table : compiled.tables()) {
            for (int i = 0; i < 5; i++) {
                Map<String, Object> values = awkward.row(table.table().columns());
                Object row = table.rowOf(StructuredData.of(values));
                assertThat(table.dataOf(row).asMap()).isEqualTo(values);
                assertThat(table.builder(row).build()).isEqualTo(row).hasSameHashCodeAs(row);
                assertThat(table.create(row).key()).isEqualTo(table.keyOf(row));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void haveFilesThatAnyFileSystemCanHoldWhateverTheirOrder(long seed) {
        Catalog source = new Awkward(seed).catalog(60);
        List<Table> reversed = new ArrayList<>(source.tables());
        Collections.reverse(reversed);
        Map<String, String> files =
                Generator.of(source, Compiled.USUAL).inAscii().sources();
        Map<String, String> again =
                Generator.of(Catalog.of(reversed), Compiled.USUAL).inAscii().sources();

        assertThat(files.keySet()).allMatch(path -> path.matches("com/example/\\w{1,100}\\.java"));
        assertThat(files.keySet().stream().map(path -> path.toLowerCase(Locale.ROOT)))
                .doesNotHaveDuplicates();
        assertThat(files.values())
                .allMatch(text -> text.chars().allMatch(each -> each == '\n' || (each >= ' ' && each <= '~')));
        files.remove("com/example/Tables.java");
        assertThat(again).containsAllEntriesOf(files);
    }
}
