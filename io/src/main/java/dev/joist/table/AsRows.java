package dev.joist.table;

import dev.joist.options.JobOptions;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.execution.OnePipeline;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Gives the rows of a {@link Table} as a collection. A row that came from an element has that
 * element's event time; after a join, the left one's, or else the right one's. Any other row has
 * the end of the global window.
 */
public final class AsRows extends PTransform<PBegin, PCollection<Row>> {
  private final transient Plan plan;
  private final JobOptions options;
  private final transient Map<String, String> settings;

  AsRows(Plan plan, JobOptions options, Map<String, String> settings) {
    super("Table.Rows");
    this.plan = plan;
    this.options = options;
    this.settings = settings;
  }

  public AsRows with(JobOptions jobs) {
    return new AsRows(plan, jobs, settings);
  }

  /** Puts these Hadoop settings over those of {@code HADOOP_CONF_DIR}. */
  public AsRows withSettings(Map<String, String> hadoop) {
    return new AsRows(plan, options, Map.copyOf(hadoop));
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    try {
      return OnePipeline.rows(
          begin.getPipeline(), Storage.fromEnvironment(settings), plan, options);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
