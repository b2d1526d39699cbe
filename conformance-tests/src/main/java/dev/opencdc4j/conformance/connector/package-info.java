/** Runs a connector through scenarios on a real database. */
@NullMarked
package dev.opencdc4j.conformance.connector;

import org.jspecify.annotations.NullMarked;
