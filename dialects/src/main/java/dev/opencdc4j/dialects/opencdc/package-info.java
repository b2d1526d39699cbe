/** The {@code opencdc} dialect: Conduit's OpenCDC JSON. */
@NullMarked
package dev.opencdc4j.dialects.opencdc;

import org.jspecify.annotations.NullMarked;
