/** A report as text, JSON, JUnit XML or HTML. */
@NullMarked
package dev.opencdc4j.conformance.report;

import org.jspecify.annotations.NullMarked;
