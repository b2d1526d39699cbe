/** From a file of JSON to messages, each with its place. Not API. */
@NullMarked
package dev.opencdc4j.dialects.internal.files;

import org.jspecify.annotations.NullMarked;
