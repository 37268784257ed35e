/** Counting neighbouring words. */
@NullMarked
package dev.joist.plan.operator.pairs;

import org.jspecify.annotations.NullMarked;
