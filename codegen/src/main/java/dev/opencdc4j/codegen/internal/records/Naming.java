package dev.opencdc4j.codegen.internal.records;

import dev.opencdc4j.codegen.internal.records.Scope.Claim;
import dev.opencdc4j.table.TableName;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/** Which identifiers the things of a database wish for, and which are not to be had. */
final class Naming {
    static final String TABLES = "Tables";
    static final String KEY = "Key";

    /** The classes that generated code names. */
    private static final Set<String> LIBRARY = Set.of(
            ("BigDecimal BigInteger Bits Boolean Byte Bytes Catalog Column ColumnType Converters Copies Database Default"
                            + " Double Duration Field Float Geometry Image Instant Integer Interval List LocalDate"
                            + " LocalDateTime LocalTime Long Map NullMarked Nullable Number Object Objects OffsetTime"
                            + " Override Point ReplicaIdentity RowBuilder RowChange RowKey Set Short Stream String"
                            + " Arrays Table TableName TypedTable UUID WideRow")
                    .split(" "));

    private static final Set<String> METHODS =
            Set.of("clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait", "keyValues");
    /** Besides our own names: those that no class may have in Java, and no file on Windows. */
    private static final Pattern NO_CLASS =
            Pattern.compile("Key|CATALOG|SETTINGS|(?:Columns|Part)_\\d{1,3}|(?i:tables|con|prn|aux|nul|com\\d|lpt\\d)");

    private static final Pattern UNLIKE_VARIABLES = Pattern.compile("[A-Z].*[a-z].*");

    private Naming() {}

    static Scope topLevelClasses() {
        return Scope.ofClasses(name -> NO_CLASS.matcher(name).matches());
    }

    static Scope nestedClasses() {
        return Scope.ofClasses(
                name -> name.equalsIgnoreCase(KEY) || NO_CLASS.matcher(name).matches());
    }

    /** A class named like one of the library makes us write that one in full, and a variable would hide its package. */
    static Scope accessors(String topLevelClass) {
        boolean packagesInUse = isLibraryName(topLevelClass);
        return Scope.ofMembers(name -> SourceVersion.isKeyword(name)
                || METHODS.contains(name)
                || (packagesInUse && (name.equals("java") || name.equals("dev"))));
    }

    static Scope constants(Set<String> accessors) {
        return Scope.ofMembers(name -> name.equals("TABLE") || accessors.contains(name));
    }

    static boolean isLibraryName(String className) {
        return LIBRARY.contains(className);
    }

    /** Whether no generated variable can have this name. One that did would hide the class in an expression. */
    static boolean isUnlikeVariables(String className) {
        return UNLIKE_VARIABLES.matcher(className).matches();
    }

    static Claim table(TableName table) {
        String schema = table.namespace();
        Words words = Words.ascii(table.name());
        boolean usual =
                (schema == null || schema.equals("public")) && words.snake().equals(table.name());
        Words qualified = schema == null ? words : Words.ascii(schema + "_" + table.name());
        return new Claim(identity(table), List.of(words.pascal(), qualified.pascal()), usual);
    }

    /** Not joined by a dot, since a schema or a table may have one in its name. */
    static String identity(TableName table) {
        return table.namespace() == null ? table.name() : table.namespace() + "\0" + table.name();
    }

    /** For an enum or a nested record. */
    static Claim supportingClass(String identity, String name) {
        String plain = Words.ascii(name).pascal();
        String wish = plain.startsWith("_") ? "Type" + plain.substring(1) : plain;
        boolean usable = isUnlikeVariables(wish) && !isLibraryName(wish);
        String longer = wish + (isLibraryName(wish + "Type") ? "Value" : "Type");
        return new Claim(identity, usable ? List.of(wish, longer) : List.of(longer), isSnakeCase(name));
    }

    static Claim accessor(String column) {
        Words words = Words.of(column);
        return words.snake().equals(column)
                ? new Claim(column, List.of(words.camel()), true)
                : new Claim(
                        column,
                        spellings(words, column).stream().map(Words::camel).toList(),
                        false);
    }

    /** A constant follows its accessor: {@code unitPrice} has {@code UNIT_PRICE}. */
    static Claim constant(String column, String accessor) {
        Words words = Words.of(column);
        String wish = (words.camel().equals(accessor) ? words : Words.of(accessor)).constant();
        return new Claim(column, List.of(wish), words.snake().equals(column));
    }

    static Claim label(String label) {
        List<String> wishes = label.isEmpty()
                ? List.of("EMPTY")
                : spellings(Words.of(label), label).stream()
                        .map(Words::constant)
                        .toList();
        return new Claim(label, wishes, isSnakeCase(label) || label.chars().allMatch(Character::isUpperCase));
    }

    private static List<Words> spellings(Words plain, String name) {
        return plain.isEmpty() ? List.of(Words.spelt(name)) : List.of(plain, Words.spelt(name));
    }

    private static boolean isSnakeCase(String name) {
        return Words.of(name).snake().equals(name);
    }
}
