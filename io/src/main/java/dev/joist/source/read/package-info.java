/** A table's files, cut into splits and read as keyed records. */
@NullMarked
package dev.joist.source.read;

import org.jspecify.annotations.NullMarked;
