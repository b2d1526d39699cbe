/** The Maven plugin: a thin shell over {@code dev.opencdc4j.codegen}. */
@NullMarked
package dev.opencdc4j.maven;

import org.jspecify.annotations.NullMarked;
