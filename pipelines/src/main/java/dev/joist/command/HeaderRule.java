package dev.joist.command;

import dev.joist.UsageException;
import dev.joist.schema.Format;
import dev.joist.schema.Schema;
import dev.joist.table.Input;
import dev.joist.table.Table;
import dev.joist.table.TableFile;
import dev.joist.text.TextFile;
import dev.joist.text.TextFormat;
import dev.joist.text.TextOptions;
import java.util.List;
import java.util.Set;

/** A first row is never taken for a header by accident. */
enum HeaderRule {
  STRICT,
  /** Printing one file gives the same bytes whether its first row is a header or not. */
  SHOWN;

  void check(Table table, List<Input> inputs) {
    Schema schema = table.schema();
    for (TableFile file : table.files()) {
      TextOptions text = inputs.get(file.input()).text();
      if (!(file.data() instanceof TextFile opened)
          || (opened.format() != TextFormat.CSV && opened.format() != TextFormat.TSV)
          || text.header() != TextOptions.Header.UNSTATED
          || !text.columns().isEmpty()
          || text.wantedColumns().stream().anyMatch(column -> !schema.isPosition(column))) {
        continue;
      }
      boolean harmless = this == SHOWN && table.files().size() == 1;
      if (!text.wantedColumns().isEmpty() || !(harmless || looksNamed(opened))) {
        throw new UsageException(
            file.name()
                + ": nothing in the call shows whether its first row is a header; say --header, --no-header or --columns");
      }
    }
  }

  /** A file that is named as a table is, and whose first row is distinct words with no number. */
  private static boolean looksNamed(TextFile file) {
    String name = file.path().getName();
    return Format.ofName(name).filter(Format::isDelimited).isPresent()
        && !name.startsWith("part-")
        && Set.copyOf(file.columns()).size() == file.columns().size()
        && file.columns().stream().noneMatch(column -> column.matches("[-+.]?[0-9].*"));
  }
}
