package dev.joist.cli.tools;

import static java.util.stream.Collectors.joining;

import dev.joist.Quantities;
import dev.joist.dataset.ColumnStatistics;
import dev.joist.dataset.Description;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Description} for a person: labelled lines, then a bar for each part. */
final class DescriptionText {
  private static final int BAR = 40;
  private static final int VALUE_WIDTH = 32;
  private static final int MOST_PARTS = 100;
  private static final int MOST_SNAPSHOTS = 10;

  private final List<String> lines = new ArrayList<>();

  private DescriptionText() {}

  static String of(Description input, List<ColumnStatistics> statistics) {
    DescriptionText text = new DescriptionText();
    text.add("path", input.path());
    text.add("format", input.format() + (input.dataset() ? " dataset" : ""));
    text.add("key class", input.keyClass());
    text.add("value class", input.valueClass());
    text.add("codec", input.codec());
    text.add("compression", input.compression());
    if (input.metadata() != null) {
      input.metadata().forEach((name, value) -> text.add("metadata", name + " = " + value));
    }
    text.columns(input.columns(), input.types());
    text.add("key", input.key());
    if (input.partitioning() != null) {
      boolean isStated = input.dataset() || input.snapshots() != null;
      text.add("partitioning", input.partitioning() + (isStated ? "" : ", by its first rows"));
    }
    if (input.snapshots() != null) {
      text.snapshots(input.snapshots(), input.snapshot());
    }
    text.add("rows", String.format(Locale.ROOT, "%,d", input.records()));
    text.add(
        "size",
        Quantities.bytes((double) input.bytes())
            + " in "
            + Quantities.count(input.parts().size(), input.dataset() ? "part" : "file"));
    if (!statistics.isEmpty()) {
      text.table(statistics);
    }
    text.chart(input.parts());
    // Names come from files, and must not steer the terminal.
    return text.lines.stream().map(line -> line.replaceAll("\\p{Cc}", "?")).collect(joining("\n"));
  }

  private void add(String label, @Nullable String value) {
    if (value != null) {
      lines.add(String.format(Locale.ROOT, "%-13s %s", label + ":", value));
    }
  }

  /** The latest few, and the one that is described. */
  private void snapshots(List<Description.Snapshot> all, @Nullable String described) {
    int older = Math.max(0, all.size() - MOST_SNAPSHOTS);
    if (older > 0) {
      add("snapshots", all.size() + "; --json lists them all");
    }
    for (int i = 0; i < all.size(); i++) {
      Description.Snapshot each = all.get(i);
      boolean isDescribed = each.id().equals(described);
      if (i >= older || isDescribed) {
        add(
            "snapshot",
            String.join("  ", each.id(), each.time(), each.operation())
                + (each.names().isEmpty() ? "" : "  " + String.join(", ", each.names()))
                + (isDescribed ? "  (shown)" : ""));
      }
    }
  }

  /** Names alone fit on one line. With types, each column has its own. */
  private void columns(List<String> names, List<String> types) {
    if (types.stream().allMatch("untyped"::equals)) {
      add("columns", String.join(", ", names));
      return;
    }
    int width = names.stream().mapToInt(String::length).max().orElse(0);
    for (int i = 0; i < names.size(); i++) {
      add("column", names.get(i) + " ".repeat(width - names.get(i).length() + 2) + types.get(i));
    }
  }

  private void table(List<ColumnStatistics> columns) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("column", "type", "missing", "distinct", "least", "greatest"));
    for (ColumnStatistics column : columns) {
      rows.add(
          List.of(
              column.column(),
              column.type(),
              String.format(Locale.ROOT, "%,d", column.missing()),
              String.format(Locale.ROOT, "~%,d", column.distinct()),
              shortened(column.least()),
              shortened(column.greatest())));
    }
    Object[] widths =
        IntStream.range(0, rows.get(0).size() - 1)
            .mapToObj(i -> rows.stream().mapToInt(row -> row.get(i).length()).max().orElseThrow())
            .toArray();
    String layout = "%%-%ds  %%-%ds  %%%ds  %%%ds  %%-%ds  %%s".formatted(widths);
    lines.add("");
    rows.forEach(row -> lines.add(layout.formatted(row.toArray()).stripTrailing()));
  }

  private static String shortened(@Nullable String value) {
    if (value == null) {
      return "";
    }
    return value.codePointCount(0, value.length()) <= VALUE_WIDTH
        ? value
        : value.substring(0, value.offsetByCodePoints(0, VALUE_WIDTH)) + "...";
  }

  private void chart(List<Description.Piece> parts) {
    long largest = Math.max(1, parts.stream().mapToLong(Description.Piece::bytes).max().orElse(0));
    List<Description.Piece> shown = parts.subList(0, Math.min(parts.size(), MOST_PARTS));
    int width = shown.stream().mapToInt(part -> part.name().length()).max().orElse(0);
    lines.add("");
    for (Description.Piece part : shown) {
      lines.add(
          String.format(
              Locale.ROOT,
              "%s %18s %9s  %s",
              part.name() + " ".repeat(width - part.name().length()),
              Quantities.count(part.records(), "row"),
              Quantities.bytes((double) part.bytes()),
              "#".repeat((int) Math.ceil((double) BAR * part.bytes() / largest))));
    }
    if (shown.size() < parts.size()) {
      lines.add("and " + (parts.size() - shown.size()) + " more; --json lists them all");
    }
  }
}
