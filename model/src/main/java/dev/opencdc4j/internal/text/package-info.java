/** The text of times and numbers, shared by the modules of opencdc4j. Not API. */
@NullMarked
package dev.opencdc4j.internal.text;

import org.jspecify.annotations.NullMarked;
