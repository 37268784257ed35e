package dev.joist.benchmark.library;

import dev.joist.benchmark.beam.BeamPeer;
import dev.joist.benchmark.beam.Elements;
import dev.joist.benchmark.beam.Summary;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.transforms.Join;
import dev.joist.transforms.TotalSort;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.values.KV;

/**
 * Runs {@code WORK ELEMENTS OUTPUT} on the same embedded Flink as plain Beam, with the library's
 * defaults; or {@code word-count RUNNER INPUT OUTPUT}.
 */
public final class LibraryEntrant {
  private static final KeyType<KV<Long, String>> KEY = Keys.of(KV::getKey, Keys.int64());

  private LibraryEntrant() {}

  public static void main(String[] args) throws IOException {
    if (args[0].equals("word-count")) {
      WordCount.run(args[1], args[2], args[3]);
      return;
    }
    Pipeline pipeline = Pipeline.create(BeamPeer.tuned());
    long elements = Long.parseLong(args[1]);
    String output = Files.createDirectory(Path.of(args[2])).toString();
    switch (args[0]) {
      case "join-elements" ->
          Summary.ofPairs(
              Elements.sales(pipeline, elements)
                  .apply(Join.inner(Elements.customers(pipeline, elements)).on(KEY, KEY)),
              output);
      case "sort-elements" ->
          Elements.unsorted(pipeline, elements)
              .apply(
                  TotalSort.by(KEY)
                      .forEachPartition(
                          VoidCoder.of(),
                          (partition, inOrder, out) ->
                              Summary.ofSorted(partition, inOrder, output)));
      default -> throw new IllegalArgumentException("No such work: " + args[0]);
    }
    BeamPeer.run(pipeline);
  }
}
