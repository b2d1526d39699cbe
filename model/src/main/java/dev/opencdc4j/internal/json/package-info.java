/** JSON in and out, shared by the modules of opencdc4j. Not API. */
@NullMarked
package dev.opencdc4j.internal.json;

import org.jspecify.annotations.NullMarked;
