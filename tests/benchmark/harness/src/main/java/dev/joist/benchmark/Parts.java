package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** An input or output, which is one file or a folder of parts. */
final class Parts {
  private Parts() {}

  /** The data files in name order, without markers, manifests and checksums. */
  static List<Path> of(Path path) throws IOException {
    if (Files.isRegularFile(path)) {
      return List.of(path);
    }
    if (!Files.exists(path)) {
      throw new BenchmarkException("nothing was written to " + path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files
          .filter(file -> !file.getFileName().toString().matches("[_.].*"))
          .sorted()
          .toList();
    }
  }

  static LongSummaryStatistics sizes(Path path) throws IOException {
    return of(path).stream().mapToLong(part -> part.toFile().length()).summaryStatistics();
  }

  static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
