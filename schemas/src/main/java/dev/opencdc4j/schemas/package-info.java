/** The JSON Schemas of dialects and tables, and the validator. */
@NullMarked
package dev.opencdc4j.schemas;

import org.jspecify.annotations.NullMarked;
