/** The sorter, and the transforms that sort. */
@NullMarked
package dev.joist.sort;

import org.jspecify.annotations.NullMarked;
