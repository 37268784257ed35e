/** Finds rows by key in sorted and bucketed data, with no runner. */
@NullMarked
package dev.joist.lookup;

import org.jspecify.annotations.NullMarked;
