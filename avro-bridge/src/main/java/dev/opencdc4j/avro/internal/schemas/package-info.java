/** Where schemas come from: a folder or a registry. */
@NullMarked
package dev.opencdc4j.avro.internal.schemas;

import org.jspecify.annotations.NullMarked;
