/** Guesses at what untyped text means, each with a check against every row. */
@NullMarked
package dev.joist.source.infer;

import org.jspecify.annotations.NullMarked;
