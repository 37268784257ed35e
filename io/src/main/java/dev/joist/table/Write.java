package dev.joist.table;

import dev.joist.core.text.CommaLists;
import dev.joist.options.JobOptions;
import dev.joist.options.LoadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.execution.Output;
import dev.joist.plan.execution.Request;
import dev.joist.sink.Staging;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PDone;
import org.jspecify.annotations.Nullable;

/**
 * Writes a {@link Table}. The output appears whole or not at all. Each {@code with} gives a new
 * transform.
 *
 * <p>Applying it reads the heads and samples of its input files, and refuses an output that exists.
 * It writes nothing until the pipeline runs.
 */
public final class Write extends PTransform<PBegin, PDone> {
  final transient Plan plan;
  final transient Output output;
  final JobOptions options;
  private final transient Map<String, String> settings;

  private Write(Plan plan, Output output, JobOptions options, Map<String, String> settings) {
    super("Table.Write");
    this.plan = plan;
    this.output = output;
    this.options = options;
    this.settings = settings;
  }

  static Write of(Plan plan, @Nullable String path, Output.Content content) {
    return new Write(
        plan,
        new Output(
            path,
            Staging.Existing.REFUSE,
            content,
            WriteOptions.DEFAULT,
            LoadOptions.DEFAULT,
            List.of()),
        JobOptions.DEFAULT,
        Map.of());
  }

  /**
   * Writes this format, one of {@link Table#formats}. By default it is the name's, or else the
   * first input's.
   */
  public Write as(String format) {
    return with(output.format().withFormat(format));
  }

  public Write asCsv() {
    return as("csv");
  }

  public Write asParquet() {
    return as("parquet");
  }

  /** Options that name no format leave the one that {@link #as} has chosen. */
  public Write with(WriteOptions written) {
    WriteOptions format =
        written.format() == null ? written.withFormat(output.format().format()) : written;
    return with(
        new Output(
            output.path(),
            output.existing(),
            output.content(),
            format,
            output.load(),
            output.folders()));
  }

  public Write with(LoadOptions load) {
    return with(
        new Output(
            output.path(),
            output.existing(),
            output.content(),
            output.format(),
            load,
            output.folders()));
  }

  public Write with(JobOptions jobs) {
    return new Write(plan, output, jobs, settings);
  }

  /** Replaces an earlier job's output, once the new one is whole. */
  public Write withOverwrite() {
    return with(Staging.Existing.OVERWRITE, output.folders());
  }

  /**
   * Writes partition folders, {@code a=1/b=2/part-*}, as Hive and Spark do. The files lack those
   * columns, and each folder keeps the table's order. An Iceberg table also takes transforms, as in
   * {@code day(ts),bucket(16,id)}.
   *
   * @param columns each a name, or several joined by commas
   */
  public Write partitionBy(String... columns) {
    return with(
        output.existing(),
        Stream.of(columns)
            .flatMap(list -> CommaLists.split(list, ',').stream())
            .map(CommaLists::unquote)
            .toList());
  }

  /**
   * Replaces only the partition folders that get rows: each one whole, though not all at one
   * instant. The rows take the format and the types of the table that is there.
   */
  public Write withOverwrittenPartitions() {
    return with(Staging.Existing.OVERWRITE_FOLDERS, output.folders());
  }

  private Write with(Staging.Existing existing, List<String> folders) {
    return with(
        new Output(
            output.path(), existing, output.content(), output.format(), output.load(), folders));
  }

  /**
   * Puts these Hadoop settings over those of {@code HADOOP_CONF_DIR}, for the inputs and the
   * output.
   */
  public Write withSettings(Map<String, String> hadoop) {
    return new Write(plan, output, options, Map.copyOf(hadoop));
  }

  private Write with(Output other) {
    return new Write(plan, other, options, settings);
  }

  /**
   * Runs it as the command does, on Joist's local runner: job by job, each planned from the real
   * size of the last, and again after a wrong guess. Interrupting the thread cancels it.
   */
  public Report run() throws IOException {
    return Writes.of(this).run();
  }

  /** As {@link #run()}, on the runner that these options name. */
  public Report run(PipelineOptions runner) throws IOException {
    return Writes.of(this).run(runner);
  }

  Request request() {
    return new Request(plan, output, options);
  }

  Map<String, String> settings() {
    return settings;
  }

  /** The jobs that the pipeline would have, as an indented tree: a line an item. */
  public List<String> explain() throws IOException {
    return Writes.of(this).explain();
  }

  @Override
  public PDone expand(PBegin begin) {
    return Writes.of(this).expand(begin);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .addIfNotNull(DisplayData.item("path", output.path()))
        .addIfNotNull(DisplayData.item("format", output.format().format()));
  }
}
