/** What serdes and the converter share: both see a message's key and value apart. Not API. */
@NullMarked
package dev.opencdc4j.kafka.internal;

import org.jspecify.annotations.NullMarked;
