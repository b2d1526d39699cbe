package dev.opencdc4j.schemas.descriptions;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The annotations of a description. JSON in them has single quotes, and {@code @Nullable} admits null. */
final class Vocabulary {
    private Vocabulary() {}

    /** The {@code description}. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.FIELD})
    @interface Says {
        String value();
    }

    /** A member's name in JSON, if Java cannot have it. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.FIELD})
    @interface Named {
        String value();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.FIELD})
    @interface Required {}

    /** More keywords, as the members of an object. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE, ElementType.FIELD})
    @interface Keywords {
        String value();
    }

    /** Descriptions that hold as well. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Also {
        Class<?>[] value();
    }

    /** The description of each member that is not named. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Others {
        Class<?> value();
    }

    /** A branch. The first whose condition holds applies; one without a condition always holds. */
    @Retention(RetentionPolicy.RUNTIME)
    @Repeatable(Branches.class)
    @interface When {
        /** This member is there. */
        String has() default "";

        /** It is one of these texts. */
        String[] is() default {};

        /** Or else, these keywords hold. */
        String fits() default "";

        Class<?> then();
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Branches {
        When[] value();
    }
}
