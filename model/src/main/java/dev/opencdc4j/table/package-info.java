/** What a table is: columns, their types, and catalogs of tables. */
@NullMarked
package dev.opencdc4j.table;

import org.jspecify.annotations.NullMarked;
