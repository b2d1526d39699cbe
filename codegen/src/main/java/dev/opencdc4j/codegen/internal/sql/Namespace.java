package dev.opencdc4j.codegen.internal.sql;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tables or types by name, found as the server finds them. */
final class Namespace<T extends Named> {
    static final String PUBLIC = "public";

    private final boolean postgres;
    private final List<String> searchPath;
    private final Set<String> earlierPaths;
    private final Set<T> all = new LinkedHashSet<>();
    /** By folded name, then by folded schema. Several share both only if they differ in letter case. */
    private final Map<String, Map<String, List<T>>> byName = new HashMap<>();

    /** A namespace that follows the search path as it changes, and without one looks where earlier files did. */
    Namespace(boolean postgres, List<String> searchPath, Set<String> earlierPaths) {
        this.postgres = postgres;
        this.searchPath = searchPath;
        this.earlierPaths = earlierPaths;
    }

    Collection<T> all() {
        return Collections.unmodifiableSet(all);
    }

    boolean contains(T item) {
        return all.contains(item);
    }

    /** The schema in which something of this name is created. */
    String home(Name name) {
        return schemas(name).get(0);
    }

    private List<String> schemas(Name name) {
        if (name.schema() != null) {
            return List.of(name.schema());
        }
        return searchPath.isEmpty() ? List.of(postgres ? PUBLIC : "") : searchPath;
    }

    /** What a new item of this name would clash with. */
    @Nullable
    T occupant(Name name) {
        return candidates(home(name), name.name()).stream()
                .filter(each -> each.name.equals(name.name()))
                .findFirst()
                .orElse(null);
    }

    /** What the name means under the search path. */
    @Nullable
    T find(Name name) {
        List<String> schemas = new ArrayList<>(schemas(name));
        if (name.schema() == null && searchPath.isEmpty()) {
            schemas.addAll(earlierPaths);
        }
        for (String schema : schemas) {
            T found = occupant(new Name(schema, name.name()));

            if (found != null) {
                found.qualified |= name.schema() != null;
                return found;
            }
        }
        return null;
    }

    /**
     * The one item that the name can mean if the connection had a default schema that the SQL does not show, as it
     * has under a migration tool, or if a MySQL server ignores letter case.
     */
    @Nullable
    T findElsewhere(Name name) {
        T inOtherCase = only(candidates(home(name), name.name()));
        if (inOtherCase != null) {
            return inOtherCase;
        }
        if (name.schema() != null) {
            T found = only(candidates(postgres ? PUBLIC : "", name.name()));
            return found == null || found.qualified ? null : found;
        }
        Map<String, List<T>> bySchema = byName.getOrDefault(fold(name.name()), Map.of());
        return bySchema.size() == 1 ? only(bySchema.values().iterator().next()) : null;
    }

    /** What the name must mean in a statement that the server accepted. */
    @Nullable
    T resolve(Name name) {
        T found = find(name);
        if (found == null) {
            found = findElsewhere(name);
            if (found != null && !found.qualified && name.schema() != null) {
                move(found, new Name(name.schema(), found.name));
            }
        }
        return found;
    }

    T add(T item, Name name) {
        all.add(item);
        enter(item, name);
        return item;
    }

    void remove(T item) {
        if (all.remove(item)) {
            leave(item);
        }
    }

    void move(T item, Name name) {
        leave(item);
        enter(item, name);
    }

    /** Changes the name within the schema. */
    void rename(T item, String name) {
        boolean qualified = item.qualified;
        move(item, new Name(item.schema, name));
        item.qualified = qualified;
    }

    private void enter(T item, Name name) {
        item.schema = home(name);
        item.name = name.name();
        item.qualified = name.schema() != null || !searchPath.isEmpty();
        byName.computeIfAbsent(fold(item.name), key -> new HashMap<>())
                .computeIfAbsent(fold(item.schema), key -> new ArrayList<>())
                .add(item);
    }

    private void leave(T item) {
        Map<String, List<T>> bySchema = Objects.requireNonNull(byName.get(fold(item.name)));
        bySchema.computeIfPresent(
                fold(item.schema), (key, items) -> items.remove(item) && items.isEmpty() ? null : items);
    }

    private List<T> candidates(String schema, String name) {
        return byName.getOrDefault(fold(name), Map.of()).getOrDefault(fold(schema), List.of());
    }

    private @Nullable T only(List<T> items) {
        return items.size() == 1 ? items.get(0) : null;
    }

    private String fold(String name) {
        return postgres ? name : name.toLowerCase(Locale.ROOT);
    }
}
