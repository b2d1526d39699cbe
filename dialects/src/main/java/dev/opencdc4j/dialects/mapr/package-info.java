/** The {@code mapr} dialect: the open format of MapR Database's change data capture. */
@NullMarked
package dev.opencdc4j.dialects.mapr;

import org.jspecify.annotations.NullMarked;
