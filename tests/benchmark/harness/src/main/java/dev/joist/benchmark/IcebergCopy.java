package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * The table {@code db.t} of a Hadoop catalog, for one run to change. It starts with another table's
 * files, which stay where they are, so its own folder holds only what the run writes.
 */
record IcebergCopy(Path warehouse) {
  static final String NAME = "iceberg://lake/db.t";

  /** Joist's options that make a warehouse the catalog {@code lake}. */
  static List<String> catalog(Path warehouse) {
    return List.of(
        "-Diceberg.catalog.lake.type=hadoop", "-Diceberg.catalog.lake.warehouse=" + warehouse);
  }

  private Path folder() {
    return warehouse.resolve("db/t");
  }

  void startFrom(Path table) throws IOException {
    Path metadata = Files.createDirectories(folder().resolve("metadata"));
    String version = Files.readString(table.resolve("metadata/version-hint.text")).strip();
    Files.writeString(metadata.resolve("version-hint.text"), "1");
    Files.writeString(
        metadata.resolve("v1.metadata.json"),
        Files.readString(table.resolve("metadata/v" + version + ".metadata.json"))
            .replaceFirst(
                "\"location\" ?: ?\"[^\"]*\"",
                Matcher.quoteReplacement("\"location\":\"" + folder() + "\"")));
  }

  /** The folder of a run's files, once it is seen that they are all that the table lists. */
  Path rewritten() throws IOException {
    Path committed = folder().resolve("metadata/v2.metadata.json");
    if (!Files.exists(committed)) {
      throw new BenchmarkException("nothing was committed to " + folder());
    }
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder().resolve("data"))) {
      files = all.filter(file -> file.toString().endsWith(".parquet")).toList();
    }
    String summary =
        Files.readString(committed)
            .replaceAll("\\s", "")
            .replaceFirst(".*\"summary\":(\\{[^}]*}).*", "$1");
    for (String count : List.of("added-data-files", "total-data-files")) {
      if (!summary.contains("\"%s\":\"%d\"".formatted(count, files.size()))) {
        throw new BenchmarkException(
            "the table is not the " + files.size() + " new files: " + summary);
      }
    }
    return files.get(0).getParent();
  }
}
