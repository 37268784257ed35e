/** The benchmark's work as a Beam user would write it: an element for each record. */
@NullMarked
package dev.joist.benchmark.beam;

import org.jspecify.annotations.NullMarked;
