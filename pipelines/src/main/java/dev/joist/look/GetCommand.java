package dev.joist.look;

import dev.joist.command.Terminal;
import dev.joist.hbase.HBaseSearch;
import dev.joist.lookup.Rows;
import dev.joist.lookup.Searchable;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code joist get}. */
@Command(name = "get", description = "Print every row of some keys.")
public final class GetCommand extends SearchCommand {
  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "KEY",
      description =
          "A key of several columns is one CSV row, or the start of one. Put -- before a key that starts with a dash.")
  private List<String> keys;

  @Override
  void survey(HBaseSearch table) throws IOException {
    for (String key : keys) {
      table.expectKey(key);
    }
  }

  @Override
  int search(Searchable source, Printer printer, Terminal terminal) throws IOException {
    int status = 0;
    for (String key : keys) {
      try (Rows rows = source.get(key)) {
        if (printer.print(rows, Long.MAX_VALUE) == 0) {
          terminal.err().println("Key not found: " + key);
          status = 1;
        }
      }
    }
    return status;
  }
}
