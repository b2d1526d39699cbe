package dev.opencdc4j.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opencdc4j.table.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableFilesTest {
    private static List<String> names(TableName... tables) {
        return TableFiles.names(List.of(tables), ".jsonl");
    }

    @Test
    void aNameGetsAsMuchAsTellsItFromOthers() {
        assertThat(names(
                        new TableName("db", "public", "Odd Names"),
                        new TableName("db", "a", "t"),
                        new TableName("db", "b", "t"),
                        new TableName("other", "b", "t"),
                        new TableName("shop", null, "t")))
                .containsExactly("Odd Names.jsonl", "a.t.jsonl", "db.b.t.jsonl", "other.b.t.jsonl", "shop.t.jsonl");
    }

    @Test
    void noNameLeavesTheFolderOrHidesInIt() {
        assertThat(names(
                        TableName.of("../x"),
                        TableName.of("a/b"),
                        TableName.of("a%2Fb"),
                        TableName.of("c\\d\n"),
                        TableName.of("")))
                .containsExactly("%2E.%2Fx.jsonl", "a%2Fb.jsonl", "a%252Fb.jsonl", "c%5Cd%0A.jsonl", "%.jsonl");
    }

    @Test
    void namesThatAFileSystemMayConfuseStayApart() {
        assertThat(names(TableName.of("Orders"), TableName.of("orders")))
                .containsExactly("Orders~2.jsonl", "orders.jsonl");
        assertThat(names(TableName.of("表".repeat(300) + "a"), TableName.of("表".repeat(300) + "b")))
                .containsExactly("表".repeat(66) + ".jsonl", "表".repeat(66) + "~2.jsonl");
    }
}
