/** opencdc4j: change-data-capture events of any dialect as one model and as typed Java records. */
@NullMarked
package dev.opencdc4j;

import org.jspecify.annotations.NullMarked;
