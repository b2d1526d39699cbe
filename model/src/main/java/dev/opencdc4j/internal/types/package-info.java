/** Type tags, which carry a value's type through JSON. Not API. */
@NullMarked
package dev.opencdc4j.internal.types;

import org.jspecify.annotations.NullMarked;
