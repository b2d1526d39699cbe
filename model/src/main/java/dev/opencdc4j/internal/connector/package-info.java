/** What readers and the generator both need to know of a connector's settings. Not API. */
@NullMarked
package dev.opencdc4j.internal.connector;

import org.jspecify.annotations.NullMarked;
