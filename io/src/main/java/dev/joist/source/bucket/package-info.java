/**
 * Inputs that are already partitioned and sorted, which a join, a diff or a merge need not shuffle.
 */
@NullMarked
package dev.joist.source.bucket;

import org.jspecify.annotations.NullMarked;
