package dev.joist.cli.tools;

import dev.joist.cli.options.BaseCommand;
import dev.joist.cli.options.ExpressionOptions;
import dev.joist.cli.options.Invocation;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.table.Table;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code joist cat}. */
@Command(
    name = "cat",
    description = "Print any input as text: the header once, then the parts in order.")
public final class CatCommand extends BaseCommand {
  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "Files, folders, globs, datasets or hbase://TABLE; - for standard input.")
  private List<String> paths;

  @Mixin private LimitOption limit;
  @Mixin private PrintOptions printing;
  @Mixin private ReadingOptions reading;
  @Mixin private ExpressionOptions expressions;

  @Override
  protected int run(Invocation call) throws IOException {
    call.session()
        .print(
            printing.applyTo(
                expressions.applyTo(
                    Table.read(reading.shared(), expressions.applyTo(reading.inputs(paths))))),
            printing.options(),
            limit.rows());
    call.tellNotes();
    return 0;
  }
}
