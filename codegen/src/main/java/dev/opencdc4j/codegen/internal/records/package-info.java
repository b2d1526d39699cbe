/**
 * From a catalog to Java sources. {@link dev.opencdc4j.codegen.internal.records.Generator} is the way in; its stages are
 * selection (what the user chose), shapes (names and Java types), sources (text) and the output folder.
 */
@NullMarked
package dev.opencdc4j.codegen.internal.records;

import org.jspecify.annotations.NullMarked;
