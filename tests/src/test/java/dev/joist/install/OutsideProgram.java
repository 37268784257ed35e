package dev.joist.install;

import dev.joist.key.Keys;
import dev.joist.transforms.Join;
import dev.joist.transforms.TotalSort;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TimestampedValue;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A user's program, which needs only the local runner's artifact. Its arguments are Beam's. */
final class OutsideProgram {
  static final List<String> PRINTED =
      List.of("a: 2 apples", "a: 1 apples", "b: 1 beans", "[1, 2, 3]");

  private OutsideProgram() {}

  public static void main(String[] arguments) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(arguments).create());
    PCollection<KV<String, Long>> counts =
        pipeline
            .apply(
                "Lines",
                Create.timestamped(
                    TimestampedValue.of("a b a", Instant.ofEpochSecond(0)),
                    TimestampedValue.of("a", Instant.ofEpochSecond(60))))
            .apply(
                FlatMapElements.into(TypeDescriptors.strings())
                    .via(line -> List.of(line.split(" "))))
            .apply("Minutes", Window.into(FixedWindows.of(Duration.standardMinutes(1))))
            .apply(Count.perElement())
            .apply("All time", Window.into(new GlobalWindows()));
    PCollection<String> names = pipeline.apply("Names", Create.of("apples", "beans"));
    counts
        .apply(
            Join.inner(names)
                .on(
                    (KV<String, Long> count) -> count.getKey(),
                    name -> name.substring(0, 1),
                    Keys.text()))
        .apply(
            MapElements.into(TypeDescriptors.voids())
                .via(
                    pair ->
                        print(
                            pair.getKey().getKey()
                                + ": "
                                + pair.getKey().getValue()
                                + " "
                                + pair.getValue())));
    pipeline
        .apply("Numbers", Create.of(3L, 1L, 2L))
        .apply(
            TotalSort.by(Keys.int64())
                .withPartitions(1)
                .forEachPartition(
                    VoidCoder.of(),
                    (partition, inOrder, out) -> {
                      List<Long> all = new ArrayList<>();
                      inOrder.forEachRemaining(all::add);
                      print(all.toString());
                    }));
    pipeline.run().waitUntilFinish();
  }

  private static Void print(String line) {
    System.out.println(line);
    return null;
  }
}
