/** Judges a connector's captured output. */
@NullMarked
package dev.opencdc4j.conformance.stream;

import org.jspecify.annotations.NullMarked;
