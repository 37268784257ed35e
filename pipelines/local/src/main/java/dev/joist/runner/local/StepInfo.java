package dev.joist.runner.local;

import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * What a step is given by the job that it is part of.
 *
 * @param position above that of every step that it reads from
 * @param metrics where its own metrics go
 */
record StepInfo(
    int position,
    MetricsContainer metrics,
    PipelineOptions options,
    int threads,
    HeapShare share) {}
