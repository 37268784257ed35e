/** A Beam runner for one machine: it starts at once, and spills what does not fit the heap. */
@NullMarked
package dev.joist.runner.local;

import org.jspecify.annotations.NullMarked;
