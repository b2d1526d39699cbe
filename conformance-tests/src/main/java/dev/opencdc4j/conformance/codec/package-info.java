/** Tests a reader, writer or validator against the kit's cases: in this JVM, or as a program in any language. */
@NullMarked
package dev.opencdc4j.conformance.codec;

import org.jspecify.annotations.NullMarked;
