/** What every part of the conformance kit shares: rules, results, known failures and the report. */
@NullMarked
package dev.opencdc4j.conformance;

import org.jspecify.annotations.NullMarked;
