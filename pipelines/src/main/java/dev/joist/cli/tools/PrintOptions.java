package dev.joist.cli.tools;

import dev.joist.cli.options.ColumnOptions;
import dev.joist.cli.options.DialectOptions;
import dev.joist.cli.options.Topics;
import dev.joist.options.WriteOptions;
import dev.joist.table.Table;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how {@code cat}, {@code get} and {@code scan} print rows. */
final class PrintOptions {
  @Option(
      names = "--format",
      order = Topics.OUTPUT + 2,
      paramLabel = "F",
      description = "csv, tsv, jsonl, lines or kv. By default, the input's.")
  private @Nullable String format;

  @Mixin private ColumnOptions columns;
  @Mixin private DialectOptions dialect;

  @Nullable String select() {
    return columns.select();
  }

  Table applyTo(Table table) {
    return columns.applyTo(table);
  }

  WriteOptions options() {
    return columns.applyTo(dialect.applyTo(WriteOptions.DEFAULT.withFormat(format)));
  }
}
