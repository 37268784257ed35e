package dev.joist.plan.operator.pack;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.format.Formats;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import java.util.List;
import java.util.Locale;

/** TeraSort's records. The same seed gives the same ones. */
public record Generated(long rows, long seed) implements Plan.Leaf {
  private static final long MAX_ROWS = 10_000_000_000_000L;

  public Generated {
    if (rows < 0 || rows > MAX_ROWS) {
      throw new UsageException(
          String.format(Locale.ROOT, mark("--rows must be from 0 to %,d"), MAX_ROWS));
    }
  }

  @Override
  public Node bind(PlanBinder binder) {
    TeraRows records = new TeraRows(rows, seed);
    Schema schema =
        new Schema(
            "tera",
            Formats.named("tera"),
            records.columns().stream().map(Column::of).toList(),
            false,
            null);
    return Scan.of(
        ScanOrigin.files(this),
        FileTable.of(schema, List.of(records), TableFile.Access.PLAIN),
        RowKey.of(schema, List.of(KeyColumn.of("key"))));
  }
}
