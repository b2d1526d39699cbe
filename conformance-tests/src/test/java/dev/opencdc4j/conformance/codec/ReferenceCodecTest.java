package dev.opencdc4j.conformance.codec;

import dev.opencdc4j.conformance.Level;

/** opencdc4j passes every case, at every level, through the entry point that a JVM author uses. */
class ReferenceCodecTest extends ReferenceCodec implements CodecConformance {
    @Override
    public Level level() {
        return Level.EXTENSION;
    }
}
