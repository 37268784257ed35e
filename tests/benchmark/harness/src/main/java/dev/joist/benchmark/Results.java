package dev.joist.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A TSV file for each row, always written whole, so that its figures come from one invocation. */
record Results(Path folder) {
  boolean any() {
    return Files.exists(folder);
  }

  /** Empty if the row was never measured. */
  List<Measurement> load(Row row) throws IOException {
    return Files.exists(file(row))
        ? Files.readAllLines(file(row)).stream().skip(1).map(Measurement::parse).toList()
        : List.of();
  }

  /** A quick look at some tools does not replace a comparison of more. */
  void save(Row row, List<Measurement> measured) throws IOException {
    if (!tools(measured).containsAll(tools(load(row)))) {
      System.err.println("Not saved, since " + file(row) + " has other tools too.");
      return;
    }
    Files.createDirectories(folder);
    Files.write(
        file(row),
        Stream.concat(Stream.of(Measurement.HEADER), measured.stream().map(Measurement::line))
            .toList());
  }

  private static List<Tool> tools(List<Measurement> measured) {
    return measured.stream().map(Measurement::tool).toList();
  }

  private Path file(Row row) {
    return folder.resolve(row + ".tsv");
  }
}
