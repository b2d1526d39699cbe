/** From files and pipes to messages, each with its place. Not API. */
@NullMarked
package dev.opencdc4j.cli.internal.input;

import org.jspecify.annotations.NullMarked;
