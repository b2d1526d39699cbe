package dev.opencdc4j;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks what authors of dialects need. It may change in any release. */
@Documented
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Experimental {}
