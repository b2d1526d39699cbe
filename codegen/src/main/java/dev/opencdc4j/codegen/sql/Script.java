package dev.opencdc4j.codegen.sql;

import dev.opencdc4j.table.Database;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The statements of a file, or of SQL within SQL. */
final class Script {
    private Script() {}

    /** Shows {@code action} each statement for as long as it returns true. Row data may hold any bytes. */
    static void read(
            Path file,
            Database database,
            Consumer<String> remarks,
            Consumer<Mistake> mistakes,
            Predicate<Cursor> action) {
        try (Reader reader = new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8)) {
            Input in = new Input(reader, 1);
            if (in.peek(0) == 0 || in.peek(1) == 0 || in.at("\uFFFD\uFFFD")) {
                mistakes.accept(Mistake.syntax(1, "the file is UTF-16 or binary; save it as SQL text in UTF-8"));
                return;
            } else if (in.at("PGDMP") || in.at("\037\uFFFD") || in.at("PK\003\004")) {
                mistakes.accept(Mistake.syntax(1, "the file is an archive; unpack it to SQL text (pg_restore -s -f)"));
                return;
            }
            Splitter splitter = new Splitter(new Lexer(in, database, remarks), database, mistakes);
            Cursor statement = splitter.next();
            while (statement != null && action.test(statement)) {
                statement = splitter.next();
            }
        } catch (IOException | UncheckedIOException e) {
            throw Migrations.unreadable(file, e);
        }
    }

    /** The tokens of a routine's body, or of SQL in a string, up to a quote that is never closed. */
    static Cursor tokens(String sql, int firstLine, Database database) {
        Lexer lexer = new Lexer(new Input(new StringReader(sql), firstLine), database, remark -> {});
        List<Token> tokens = new ArrayList<>();
        try {
            for (Token token = lexer.next(); token.kind != Token.Kind.END; token = lexer.next()) {
                tokens.add(token);
            }
        } catch (Mistake e) {
            tokens.add(new Token(Token.Kind.WORD, Token.PLACEHOLDER + "}", e.line));
        }
        return new Cursor(tokens, database == Database.POSTGRESQL);
    }
}
