package dev.joist.cli.jobs;

import dev.joist.UsageException;
import dev.joist.cli.options.EarlierSteps;
import dev.joist.cli.options.ExpressionOptions;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.cli.options.Topics;
import dev.joist.options.Input;
import dev.joist.options.JobOptions;
import dev.joist.options.ReadOptions;
import dev.joist.table.Table;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A pipeline's inputs, and how they are read. */
public abstract class InputOptions {
  private static final String DESCRIPTION =
      "Files, folders, globs, hdfs:// URIs, datasets or hbase://TABLE; - for standard input.";

  @Mixin private ReadingOptions reading;

  @Option(
      names = "--no-split",
      order = Topics.RUNNING + 11,
      description = "Read each text file from its start to its end, in one task.")
  private boolean noSplit;

  @Mixin private ExpressionOptions expressions;

  private List<Input> inputs() {
    return expressions.applyTo(reading.inputs(paths()));
  }

  /** All inputs as one table, after {@code --add} and {@code --filter}. */
  Table together(EarlierSteps steps) {
    return together(steps, reading.shared());
  }

  /** The same, where files are of this format unless the call names one. */
  Table togetherAs(EarlierSteps steps, String format) {
    return together(steps, reading.shared().over(ReadOptions.DEFAULT.withFormat(format)));
  }

  private Table together(EarlierSteps steps, ReadOptions shared) {
    List<Input> inputs = steps.withPaths(inputs());
    if (inputs.stream().noneMatch(EarlierSteps::isStep)) {
      return computed(Table.read(shared, inputs));
    }
    ReadOptions ofSteps = reading.shared().withUnion(false);
    Table[] parts =
        inputs.stream()
            .map(
                input ->
                    EarlierSteps.isStep(input)
                        ? steps.table(input, ofSteps)
                        : Table.read(shared, List.of(input)))
            .toArray(Table[]::new);
    Table[] others = Arrays.copyOfRange(parts, 1, parts.length);
    if (others.length == 0) {
      return computed(parts[0]);
    }
    return computed(shared.union() ? parts[0].unionWithMissing(others) : parts[0].union(others));
  }

  /** Each input as a table, before the {@code --add} and {@code --filter} that are for all. */
  List<Table> each(EarlierSteps steps) {
    List<Input> inputs = steps.withPaths(inputs());
    List<Input> files = inputs.stream().filter(input -> !EarlierSteps.isStep(input)).toList();
    if (files.size() < inputs.size() && !reading.shared().conditions().isEmpty()) {
      throw new UsageException(
          "where an input is a step, give where for each input that it is meant for");
    }
    Iterator<Table> read =
        (files.isEmpty() ? List.<Table>of() : Table.readEach(reading.shared(), files)).iterator();
    return inputs.stream()
        .map(
            input ->
                EarlierSteps.isStep(input) ? steps.table(input, ReadOptions.DEFAULT) : read.next())
        .toList();
  }

  /** Some rows after the {@code --add} and {@code --filter} that are for all. */
  Table computed(Table rows) {
    return expressions.applyTo(rows);
  }

  JobOptions applyTo(JobOptions options) {
    return options.withWholeFiles(noSplit);
  }

  abstract List<String> paths();

  /** One or more inputs. */
  public static final class OneOrMore extends InputOptions {
    @Parameters(paramLabel = "INPUT", arity = "1..*", description = DESCRIPTION)
    private List<String> paths;

    @Override
    List<String> paths() {
      return paths;
    }
  }

  /** Two or more inputs. */
  public static final class TwoOrMore extends InputOptions {
    @Parameters(paramLabel = "INPUT", arity = "2..*", description = DESCRIPTION)
    private List<String> paths;

    @Override
    List<String> paths() {
      return paths;
    }
  }
}
