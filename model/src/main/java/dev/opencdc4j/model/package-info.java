/** What a change is: Conduit's OpenCDC record, the other kinds of event, and OpenCDC JSON. */
@NullMarked
package dev.opencdc4j.model;

import org.jspecify.annotations.NullMarked;
