/** Delta tables, to read. Delta Kernel replays the log, and Joist's Parquet reads the rows. */
@NullMarked
package dev.joist.delta;

import org.jspecify.annotations.NullMarked;
