package dev.joist.generate;

import dev.joist.UsageException;
import dev.joist.command.JobCommand;
import dev.joist.command.Jobs;
import dev.joist.dataset.Partitioning;
import dev.joist.output.OutputPlan;
import dev.joist.pipeline.CopyPath;
import dev.joist.pipeline.SortedWrite;
import dev.joist.schema.Column;
import dev.joist.schema.Format;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.table.Table;
import dev.joist.table.TableFile;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist gen}. */
@Command(
    name = "gen",
    description = "Generate TeraSort's 100-byte records, printable and ending in a newline.",
    footer = "%nExample: joist gen tera --rows 10000000 -o unsorted")
public final class GenPipeline extends JobCommand {
  private static final long MAX_ROWS = 10_000_000_000_000L;

  /** What can be generated. */
  public enum Kind {
    TERA
  }

  @Parameters(paramLabel = "KIND", description = "tera.")
  private Kind kind;

  @Option(
      names = "--rows",
      order = 1,
      required = true,
      paramLabel = "N",
      description = "How many records.")
  private long rows;

  @Option(
      names = "--seed",
      order = 2,
      paramLabel = "N",
      description = "The same seed gives the same records (default: 0).")
  private long seed;

  @Override
  protected void plan(Jobs jobs) throws IOException {
    if (rows < 0 || rows > MAX_ROWS) {
      throw new UsageException(
          String.format(Locale.ROOT, "--rows must be from 0 to %,d", MAX_ROWS));
    }
    TeraRows records = new TeraRows(rows, seed);
    Schema schema =
        new Schema(
            kind.name().toLowerCase(Locale.ROOT),
            Format.TERA,
            records.columns().stream().map(Column::of).toList(),
            false,
            null);
    Table table = Table.of(schema, List.of(records), TableFile.Access.PLAIN);
    OutputPlan output =
        new OutputPlan(jobs.output().write(schema), schema, jobs.output().projection(schema));
    RowKey key = RowKey.of(schema, List.of(KeyColumn.of("key")));
    jobs.run(
        output.format() == Format.MAPFILE
            ? new SortedWrite(jobs, table, key, output).job(OptionalInt.empty())
            : CopyPath.job(
                jobs,
                table,
                output.rows(key, Partitioning.NONE),
                "records are generated from seed " + seed),
        jobs.target());
  }
}
