/** The benchmark's work in Spark SQL. */
@NullMarked
package dev.joist.benchmark.spark;

import org.jspecify.annotations.NullMarked;
