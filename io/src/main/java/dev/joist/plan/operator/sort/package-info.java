/** Sorting into ranges, and into buckets. */
@NullMarked
package dev.joist.plan.operator.sort;

import org.jspecify.annotations.NullMarked;
