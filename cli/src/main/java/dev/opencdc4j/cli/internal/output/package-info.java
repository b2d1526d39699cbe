/** Files that are never half written, standard streams, and the forms of a message. Not API. */
@NullMarked
package dev.opencdc4j.cli.internal.output;

import org.jspecify.annotations.NullMarked;
