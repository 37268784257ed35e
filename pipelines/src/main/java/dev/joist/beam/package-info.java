/** A main class for each pipeline, which takes its parameters as Beam's {@code --name=value}. */
@NullMarked
package dev.joist.beam;

import org.jspecify.annotations.NullMarked;
