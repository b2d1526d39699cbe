/** What every JSON dialect needs to read rows: the table-driven reader, keys and table names. Not API. */
@NullMarked
package dev.opencdc4j.dialects.internal.rows;

import org.jspecify.annotations.NullMarked;
