/** How a key or value names its schema: by a prefix, by a header, or in a container. */
@NullMarked
package dev.opencdc4j.avro.internal.framing;

import org.jspecify.annotations.NullMarked;
