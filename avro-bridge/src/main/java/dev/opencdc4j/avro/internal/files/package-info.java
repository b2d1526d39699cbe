/** Container files as streams of messages, for the command. */
@NullMarked
package dev.opencdc4j.avro.internal.files;

import org.jspecify.annotations.NullMarked;
