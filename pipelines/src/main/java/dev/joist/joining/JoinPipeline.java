package dev.joist.joining;

import dev.joist.UsageException;
import dev.joist.bucket.NotBucketedException;
import dev.joist.codec.Codec;
import dev.joist.command.Inputs;
import dev.joist.command.Jobs;
import dev.joist.command.ReadingOptions;
import dev.joist.command.Target;
import dev.joist.join.JoinShape;
import dev.joist.join.JoinType;
import dev.joist.output.OutputPlan;
import dev.joist.output.WriteOptions;
import dev.joist.pipeline.PipelineCommand;
import dev.joist.pipeline.SortedWrite;
import dev.joist.runner.Counters;
import dev.joist.schema.Format;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.table.Table;
import dev.joist.table.TableFile;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist join}: as few passes as the keys allow, each by the strategy that suits it. */
@Command(
    name = "join",
    description = "Join two or more inputs on a key.",
    footer = "%nExample: joist join orders.csv customers.csv --on customer_id=id --type left")
public final class JoinPipeline extends PipelineCommand {
  @Parameters(
      paramLabel = "INPUT",
      arity = "2..*",
      description = "Files, folders, globs, hdfs:// URIs or datasets; - for standard input.")
  private List<String> inputs;

  @Option(
      names = "--on",
      order = 1,
      required = true,
      paramLabel = "MATCH",
      description =
          "column[=other][:type], several joined by commas. One --on for each input after the first, or a single one without =.")
  private List<String> on;

  @Option(
      names = "--type",
      order = 2,
      paramLabel = "T",
      description = "inner (default), left, right, full, semi or anti.")
  private JoinType type = JoinType.INNER;

  @Option(
      names = "--strategy",
      order = 3,
      paramLabel = "S",
      description = "auto (default), cogroup, tagged, bucket or broadcast.")
  private Strategy strategy = Strategy.AUTO;

  @Option(
      names = "--partitions",
      order = 4,
      paramLabel = "N",
      description =
          "The number of parts, which takes a shuffle. By default it follows from the data and the cores.")
  private @Nullable Integer partitions;

  @Mixin private ReadingOptions reading;

  @Override
  protected void plan(Jobs jobs) throws IOException {
    List<List<Match>> matches = matches();
    List<Table> opened = new Inputs(jobs.session(), reading, inputs).apart(references(matches));
    List<Table> tables =
        EmptyInputs.withColumns(opened, joinedSchema(opened, matches), jobs.output().references());
    // Planned now, so that a wrong --select or --format is refused before any pass runs.
    boolean sortsResult =
        jobs.output().plan(joinedSchema(tables, matches)).format() == Format.MAPFILE;
    Table left = tables.get(0);
    for (int next = 1, end; next < tables.size(); next = end) {
      end = endOfPass(left.schema(), matches, next);
      boolean last = end == tables.size();
      List<Table> joined =
          Stream.concat(Stream.of(left), tables.subList(next, end).stream()).toList();
      List<List<Match>> pairs = matches.subList(next - 1, end - 1);
      List<Side> sides = KeyMatcher.sides(jobs, joined, next, pairs);
      if (last && !sortsResult) {
        runToOutput(jobs, sides, pairs);
        return;
      }
      Target.Intermediate between = jobs.intermediate();
      Schema schema = runToTemporary(jobs, sides, pairs, between);
      if (jobs.isExplaining()) {
        String then =
            last
                ? "sorted into MapFiles"
                : "joined to " + inputs.get(end) + ", by a plan made once its size is known";
        jobs.summary().add("then", "that result is " + then);
        return;
      }
      left = new Table(schema.named("the join so far"), between.open().files(), List.of(), null);
      if (last) {
        sortIntoMapFiles(jobs, left, sides.get(0).key(), jobs.output().write(schema));
      }
    }
  }

  private void runToOutput(Jobs jobs, List<Side> sides, List<List<Match>> matches)
      throws IOException {
    JoinedColumns columns = new JoinedColumns(sides, type);
    Projection projection = jobs.output().projection(columns.schema());
    WriteOptions options = jobs.output().write(columns.schema());
    jobs.load().ifPresent(load -> load.keyBy(sides.get(0).key(), projection));
    run(
        jobs,
        sides,
        matches,
        JoinOutput.of(sides, type, columns, projection, options),
        jobs.target());
  }

  /** Writes all columns of a pass for a later job, and returns them. */
  private Schema runToTemporary(
      Jobs jobs, List<Side> sides, List<List<Match>> matches, Target target) throws IOException {
    JoinedColumns columns = new JoinedColumns(sides, type);
    Schema schema = columns.schema();
    WriteOptions plain =
        WriteOptions.DEFAULT.withFormat(
            schema.hasWritables() ? Format.SEQ : Format.CSV, Codec.NONE);
    run(
        jobs,
        sides,
        matches,
        JoinOutput.of(sides, type, columns, Projection.all(schema), plain),
        target);
    return schema;
  }

  private void run(
      Jobs jobs, List<Side> sides, List<List<Match>> matches, JoinOutput output, Target target)
      throws IOException {
    Pass pass = new Pass(jobs, type, sides, output, askedPartitions());
    Optional<Counters> counters;
    try {
      counters = jobs.run(strategy.plan(pass), target);
    } catch (NotBucketedException e) {
      // Parts without a manifest only looked bucketed. A dataset that is not is damaged.
      if (strategy != Strategy.AUTO
          || sides.stream().allMatch(side -> side.table().dataset() != null)) {
        throw e;
      }
      pass.remark(
          "parts that began as sorted buckets did not go on so, and their merge was given up");
      counters = jobs.run(Strategy.choose(pass, Optional.empty()), target);
    }
    if (counters.isPresent()) {
      new JoinReport(jobs, sides, counters.get()).write(matches);
    }
  }

  private OptionalInt askedPartitions() {
    return partCount("--partitions", partitions);
  }

  private void sortIntoMapFiles(Jobs jobs, Table joined, RowKey key, WriteOptions options)
      throws IOException {
    Schema schema = joined.schema();
    OutputPlan output = new OutputPlan(options, schema, jobs.output().projection(schema));
    RowKey sortKey =
        schema.hasWritables()
            ? key
            : JoinOutput.moved(key, Projection.all(schema).sources(), schema);
    jobs.run(new SortedWrite(jobs, joined, sortKey, output).job(askedPartitions()), jobs.target());
  }

  /** The matches of each input after the first. */
  private List<List<Match>> matches() {
    List<List<Match>> matches = on.stream().map(Match::parseList).toList();
    int further = inputs.size() - 1;
    if (matches.size() == 1
        && matches.get(0).stream().allMatch(match -> match.left().equals(match.right()))) {
      return Collections.nCopies(further, matches.get(0));
    }
    if (matches.size() != further) {
      throw new UsageException(
          "%d inputs need %s, or a single one without =; join the columns of one key with commas"
              .formatted(inputs.size(), further == 1 ? "one --on" : further + " times --on"));
    }
    return matches;
  }

  private static List<List<String>> references(List<List<Match>> matches) {
    return Stream.concat(
            Stream.of(matches.get(0).stream().map(Match::left).toList()),
            matches.stream().map(pairs -> pairs.stream().map(Match::right).toList()))
        .toList();
  }

  /**
   * The columns after all passes. It finds an unknown key of a later pass before the first runs.
   */
  private Schema joinedSchema(List<Table> tables, List<List<Match>> matches) {
    Table left = tables.get(0);
    for (int next = 1; next < tables.size(); next++) {
      List<Match> pairs = matches.get(next - 1);
      Side first =
          new Side(
              0,
              left,
              RowKey.of(
                  left.schema(), pairs.stream().map(match -> KeyColumn.of(match.left())).toList()));
      Table right = tables.get(next);
      Side second =
          new Side(
              next,
              right,
              RowKey.of(
                  right.schema(),
                  pairs.stream().map(match -> KeyColumn.of(match.right())).toList()));
      left =
          Table.of(
              new JoinedColumns(List.of(first, second), type).schema().named("the join so far"),
              List.of(),
              TableFile.Access.PLAIN);
    }
    return left.schema();
  }

  /** The inputs from {@code next} up to the result share their key, and so can join in one pass. */
  private int endOfPass(Schema left, List<List<Match>> matches, int next) {
    boolean manyWay = type == JoinType.INNER || type == JoinType.LEFT || type == JoinType.FULL;
    int end = next + 1;
    while (manyWay
        && end < inputs.size()
        && end - next + 1 < JoinShape.MAX_INPUTS
        && leftKey(left, matches.get(end - 1)).equals(leftKey(left, matches.get(next - 1)))) {
      end++;
    }
    return end;
  }

  private static List<String> leftKey(Schema left, List<Match> matches) {
    return matches.stream()
        .map(match -> left.find(match.left()) + (match.type() == null ? "" : match.type().word()))
        .toList();
  }
}
