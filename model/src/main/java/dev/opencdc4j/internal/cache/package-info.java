/** Bounded caches. Not API. */
@NullMarked
package dev.opencdc4j.internal.cache;

import org.jspecify.annotations.NullMarked;
