/** Counts of neighbouring words. */
@NullMarked
package dev.joist.pairs;

import org.jspecify.annotations.NullMarked;
