/** Finds the kit's data. Not API. */
@NullMarked
package dev.opencdc4j.conformance.internal;

import org.jspecify.annotations.NullMarked;
