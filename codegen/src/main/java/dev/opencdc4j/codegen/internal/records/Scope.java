package dev.opencdc4j.codegen.internal.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32;

/**
 * Hands out identifiers that differ. Who gets which depends on the claims alone, never on their order, and the last
 * resort is a checksum rather than a count, so that a new column never takes over another's suffix.
 */
final class Scope {
    private static final int LONGEST_CLASS_NAME = 100;

    /**
     * A request for an identifier.
     *
     * @param identity what is to be named, unlike any other in the scope
     * @param wishes identifiers, best first
     * @param senior whether it gets a wish that others have too, provided that none of them is senior
     */
    record Claim(String identity, List<String> wishes, boolean senior) {}

    private final boolean classes;
    private final Predicate<String> reserved;
    private final Set<String> taken = new HashSet<>();

    private Scope(boolean classes, Predicate<String> reserved) {
        this.classes = classes;
        this.reserved = reserved;
    }

    static Scope ofMembers(Predicate<String> reserved) {
        return new Scope(false, reserved);
    }

    /** Classes are files, so their names are short and differ in more than letter case. */
    static Scope ofClasses(Predicate<String> reserved) {
        return new Scope(true, reserved);
    }

    /** Takes exactly this identifier, and says whether it was free. */
    boolean take(String identifier) {
        return !reserved.test(identifier) && taken.add(fold(identifier));
    }

    /** The identifier of each claim, by its identity. A reserved wish is granted with an underscore after it. */
    Map<String, String> grant(List<Claim> claims) {
        Map<String, String> granted = new HashMap<>();
        List<Claim> open = new ArrayList<>(claims);
        for (int round = 0; hasWish(open, round); round++) {
            grantUncontested(open, round, granted);
            open.removeIf(claim -> granted.containsKey(claim.identity));
        }
        open.sort(Comparator.comparing(Claim::identity));
        for (Claim claim : open) {
            String wish = claim.wishes.get(0);
            String name = (tooLong(wish) ? wish.substring(0, LONGEST_CLASS_NAME - 5) : wish) + "_" + checksum(claim);
            while (!take(name)) {
                name += "_";
            }
            granted.put(claim.identity, name);
        }
        return granted;
    }

    private static boolean hasWish(List<Claim> claims, int round) {
        return claims.stream().anyMatch(claim -> round < claim.wishes.size());
    }

    private void grantUncontested(List<Claim> open, int round, Map<String, String> granted) {
        Map<String, List<Claim>> rivals = new HashMap<>();
        for (Claim claim : open) {
            if (round < claim.wishes.size()) {
                rivals.computeIfAbsent(fold(wish(claim, round)), name -> new ArrayList<>())
                        .add(claim);
            }
        }
        for (List<Claim> group : rivals.values()) {
            List<Claim> first = group.size() == 1
                    ? group
                    : group.stream().filter(Claim::senior).toList();
            String name = first.size() == 1 ? wish(first.get(0), round) : null;
            if (name != null && !tooLong(name) && take(name)) {
                granted.put(first.get(0).identity, name);
            }
        }
    }

    private String wish(Claim claim, int round) {
        String wish = claim.wishes.get(round);
        return reserved.test(wish) ? wish + "_" : wish;
    }

    private boolean tooLong(String name) {
        return classes && name.length() > LONGEST_CLASS_NAME;
    }

    private String fold(String identifier) {
        return classes ? identifier.toLowerCase(Locale.ROOT) : identifier;
    }

    private static String checksum(Claim claim) {
        CRC32 sum = new CRC32();
        sum.update(claim.identity.getBytes(UTF_8));
        return HexFormat.of().withUpperCase().toHexDigits((short) sum.getValue());
    }
}
