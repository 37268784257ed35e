/**
 * Times Joist beside its peers. {@link dev.joist.benchmark.Row} lists the work, and the rest makes
 * the inputs, runs and checks each tool, and reports.
 */
@NullMarked
package dev.joist.benchmark;

import org.jspecify.annotations.NullMarked;
