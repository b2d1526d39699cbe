/** From SQL, migrations and catalog files to a catalog. Start at {@link dev.opencdc4j.codegen.Sources}. */
@NullMarked
package dev.opencdc4j.codegen;

import org.jspecify.annotations.NullMarked;
