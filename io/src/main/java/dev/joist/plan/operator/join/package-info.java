/** {@code joist join}: matching keys, choosing a strategy, and putting the rows together. */
@NullMarked
package dev.joist.plan.operator.join;

import org.jspecify.annotations.NullMarked;
