package dev.joist.look;

import dev.joist.UsageException;
import dev.joist.bytes.Slice;
import dev.joist.command.BaseCommand;
import dev.joist.command.Inputs;
import dev.joist.command.ReadingOptions;
import dev.joist.command.RowPrinter;
import dev.joist.command.Session;
import dev.joist.schema.Format;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.table.BadRows;
import dev.joist.table.Reading;
import dev.joist.table.RowKeyer;
import dev.joist.table.StableKeyer;
import dev.joist.table.Table;
import dev.joist.table.TableScan;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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

  @Option(names = "--limit", order = 1, paramLabel = "N", description = "Stop after N rows.")
  private long limit = Long.MAX_VALUE;

  @Option(
      names = "--select",
      order = 2,
      paramLabel = "a,b,new=old",
      description = "The columns to print, and new names for them.")
  private @Nullable String select;

  @Option(
      names = "--format",
      order = 3,
      paramLabel = "F",
      description = "csv, tsv, lines or kv. By default, the input's.")
  private @Nullable Format format;

  @Option(names = "--no-output-header", order = 4, description = "Print no header row.")
  private boolean noHeader;

  @Mixin private ReadingOptions reading;

  @Override
  protected int run(Session session) throws IOException {
    if (limit < 0) {
      throw new UsageException("--limit must be 0 or more");
    }
    Inputs inputs = new Inputs(session, reading, paths).upTo(limit);
    List<String> references = Projection.references(select);
    boolean keepsHeader = !noHeader && (format == null || format.isDelimited());
    Table table = keepsHeader ? inputs.shown(references) : inputs.together(references);
    Schema schema = table.schema();
    RowPrinter printer =
        new RowPrinter(
            session.terminal(), schema, Projection.parse(schema, select), format, !noHeader);
    RowKeyer.Factory keyers = StableKeyer.of(RowKey.NONE, RowKey.NONE, printer.encoders());
    Slice payload = new Slice();
    try (TableScan scan =
        new Reading(session.storage(), 0, keyers, BadRows.FAIL)
            .scan(table.splits(file -> Long.MAX_VALUE))) {
      for (long rows = 0; rows < limit && scan.next(); rows++) {
        printer.print(scan.record().value(payload));
      }
    } finally {
      printer.flush();
    }
    if (!session.isQuiet()) {
      session.takeNotes().forEach(note -> session.terminal().err().println("note:   " + note));
    }
    return 0;
  }
}
