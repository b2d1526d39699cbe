/** The Avro schemas of the dialects, and the way to and from Avro's generic records. */
@NullMarked
package dev.opencdc4j.avro;

import org.jspecify.annotations.NullMarked;
