/** The benchmark's work in DuckDB. */
@NullMarked
package dev.joist.benchmark.duckdb;

import org.jspecify.annotations.NullMarked;
