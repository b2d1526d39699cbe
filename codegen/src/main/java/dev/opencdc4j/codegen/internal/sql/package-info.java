/**
 * Replays SQL into a catalog. Not API: use {@code Sources}.
 *
 * <p>{@code Migrations} orders the files and {@code Detection} names their database. {@code Lexer} and
 * {@code Splitter} stream statements, which {@code Session} and {@code Replay} hand by their first words to the
 * class that reads them. Those change the drafts in {@code Schema}, and tell {@code Findings} what they
 * cannot follow.
 */
@NullMarked
package dev.opencdc4j.codegen.internal.sql;

import org.jspecify.annotations.NullMarked;
