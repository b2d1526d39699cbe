/** What the dialects share that print MySQL's log: values as MySQL's text, and an old row of the changed columns. */
@NullMarked
package dev.opencdc4j.dialects.internal.binlog;

import org.jspecify.annotations.NullMarked;
