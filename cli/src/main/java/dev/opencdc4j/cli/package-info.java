/** The {@code opencdc} command: one class for each subcommand, and the options that they share. */
@NullMarked
package dev.opencdc4j.cli;

import org.jspecify.annotations.NullMarked;
