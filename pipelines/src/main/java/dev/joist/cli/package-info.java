/** The {@code joist} command: it finds the subcommand, and turns failures into one line. */
@NullMarked
package dev.joist.cli;

import org.jspecify.annotations.NullMarked;
