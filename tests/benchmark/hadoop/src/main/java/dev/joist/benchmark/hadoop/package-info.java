/** The benchmark's work as MapReduce jobs in Hadoop's local mode. */
@NullMarked
package dev.joist.benchmark.hadoop;

import org.jspecify.annotations.NullMarked;
