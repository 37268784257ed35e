/** The bucket join: inputs that are already partitioned and sorted are merged, not shuffled. */
@NullMarked
package dev.joist.bucket;

import org.jspecify.annotations.NullMarked;
