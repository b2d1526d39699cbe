/** What the published schemas are generated from: one class of annotated records for each dialect. */
@NullMarked
package dev.opencdc4j.schemas.descriptions;

import org.jspecify.annotations.NullMarked;
