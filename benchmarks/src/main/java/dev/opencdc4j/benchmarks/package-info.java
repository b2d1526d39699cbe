/** Each class measures one kind of work: its method {@code opencdc4j} is ours, and the others are peers. */
@NullMarked
package dev.opencdc4j.benchmarks;

import org.jspecify.annotations.NullMarked;
