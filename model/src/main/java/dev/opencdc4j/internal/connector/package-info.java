/** What readers, replicas and the generator all need to know of connectors: their settings and their DDL. Not API. */
@NullMarked
package dev.opencdc4j.internal.connector;

import org.jspecify.annotations.NullMarked;
