/** A dataset's manifest, and the parts that it lists. */
@NullMarked
package dev.joist.format.manifest;

import org.jspecify.annotations.NullMarked;
