/** The commands that start no job: they print, search, check and mend. */
@NullMarked
package dev.joist.cli.tools;

import org.jspecify.annotations.NullMarked;
