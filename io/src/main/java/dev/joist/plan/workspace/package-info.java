/** A run's temporary files, and its duty to clear them up. */
@NullMarked
package dev.joist.plan.workspace;

import org.jspecify.annotations.NullMarked;
