package dev.joist.look;

import dev.joist.UsageException;
import dev.joist.command.Terminal;
import dev.joist.hbase.HBaseSearch;
import dev.joist.lookup.Rows;
import dev.joist.lookup.Searchable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code joist scan}. */
@Command(name = "scan", description = "Print the rows of a range of keys, in key order.")
public final class ScanCommand extends SearchCommand {
  @Option(names = "--from", order = 1, paramLabel = "K", description = "Start at this key.")
  private @Nullable String from;

  @Option(names = "--to", order = 2, paramLabel = "K", description = "Stop before this key.")
  private @Nullable String to;

  @Option(names = "--limit", order = 3, paramLabel = "N", description = "Stop after N rows.")
  private long limit = Long.MAX_VALUE;

  @Override
  void survey(HBaseSearch table) throws IOException {
    table.expectRange(from, to, isFiltering() ? Long.MAX_VALUE : limit);
  }

  @Override
  int search(Searchable source, Printer printer, Terminal terminal) throws IOException {
    if (limit < 0) {
      throw new UsageException("--limit must be 0 or more");
    }
    try (Rows rows = source.scan(from, to)) {
      printer.print(rows, limit);
    }
    return 0;
  }
}
