/** The pipelines that sort: each is the one data path with its own partitioner and reducer. */
@NullMarked
package dev.joist.cli.jobs;

import org.jspecify.annotations.NullMarked;
