package dev.joist.runner.local;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.metrics.MetricsContainer;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;

/** A bundle for each split of a source. */
record SourceSplits<T>(StepInfo step, BoundedSource<T> source, PCollection<T> output)
    implements Graph.Root {
  private static final int SPLITS_A_THREAD = 4;
  private static final long MIN_SPLIT_BYTES = 256 << 10;
  private static final long MAX_SPLIT_BYTES = 64 << 20;

  @Override
  public List<Bundle.Input> inputs() throws IOException {
    MetricsContainer caller = MetricsEnvironment.setCurrentContainer(step.metrics());
    try {
      return source.split(splitBytes(), step.options()).stream()
          .<Bundle.Input>map(split -> bundle -> read(split, bundle))
          .toList();
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    } finally {
      MetricsEnvironment.setCurrentContainer(caller);
    }
  }

  /** Joist's own sources split by their tasks, whatever size is asked for. */
  private long splitBytes() throws Exception {
    long even = source.getEstimatedSizeBytes(step.options()) / SPLITS_A_THREAD / step.threads();
    return Math.max(MIN_SPLIT_BYTES, Math.min(MAX_SPLIT_BYTES, even));
  }

  private void read(BoundedSource<T> split, Bundle bundle) throws IOException {
    Consumer<WindowedValue<T>> out = bundle.output(output);
    MetricsContainer caller = MetricsEnvironment.setCurrentContainer(step.metrics());
    try (BoundedSource.BoundedReader<T> reader = split.createReader(step.options())) {
      for (boolean more = reader.start(); more; more = reader.advance()) {
        out.accept(
            WindowedValues.timestampedValueInGlobalWindow(
                reader.getCurrent(), reader.getCurrentTimestamp()));
      }
    } finally {
      MetricsEnvironment.setCurrentContainer(caller);
    }
  }
}
