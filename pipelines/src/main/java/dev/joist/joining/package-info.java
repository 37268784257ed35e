/** {@code joist join}: matching keys, choosing a strategy, and putting the rows together. */
@NullMarked
package dev.joist.joining;

import org.jspecify.annotations.NullMarked;
