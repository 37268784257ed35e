package dev.joist.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.block.BlockCompression;
import dev.joist.key.KeyType;
import dev.joist.key.Keys;
import dev.joist.transforms.Join;
import dev.joist.transforms.SecondarySort;
import dev.joist.transforms.SortedSink;
import dev.joist.transforms.TotalSort;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.Test;

/** The library's transforms on embedded Flink with its default settings. */
class LibraryOnFlinkTest {
  private static final int ROWS = 30_000;
  private static final Map<String, List<Object>> RESULTS = new ConcurrentHashMap<>();

  /** Numbers below 20,000 have the key 0, 20,000 has none, and the others are their own key. */
  private static final KeyType<Long> KEY =
      Keys.of((Long n) -> n == 20_000 ? null : (Long) (n < 20_000 ? 0 : n), Keys.int64());

  private final Pipeline pipeline = Pipeline.create(options());
  private final PCollection<Long> numbers = pipeline.apply(GenerateSequence.from(0).to(ROWS));

  private static PipelineOptions options() {
    FlinkPipelineOptions options = FlinkPipelineOptions.defaults();
    options.setRunner(FlinkRunner.class);
    options.setParallelism(2);
    options.setStableUniqueNames(PipelineOptions.CheckEnabled.OFF);
    return options;
  }

  @Test
  void sortsGroupsAndCommits() {
    TotalSort<Long> descending = TotalSort.by(Keys.int64().descending()).withPartitions(5);
    List<Object> parts = results("parts");
    List<Object> emptyParts = results("empty parts");
    numbers.apply(descending.withCompression(BlockCompression.SNAPPY).into(new ListSink("parts")));
    pipeline
        .apply(Create.empty(VarLongCoder.of()))
        .apply(descending.into(new ListSink("empty parts")));
    List<Object> highest =
        collect(
            "highest",
            numbers.apply(
                SecondarySort.groupBy((Long n) -> n % 2, Keys.int64())
                    .orderBy(Keys.int64().descending())
                    .first(2)));
    pipeline.run().waitUntilFinish();

    assertThat(parts).hasSize(5).allMatch(part -> ((List<?>) part).size() < 1.2 * ROWS / 5);
    assertThat(parts.stream().flatMap(part -> ((List<?>) part).stream()).toList())
        .isEqualTo(LongStream.range(0, ROWS).map(n -> ROWS - 1 - n).boxed().toList());
    assertThat(emptyParts).isEqualTo(Collections.nCopies(5, List.of()));
    assertThat(highest).containsExactlyInAnyOrder(29_999L, 29_998L, 29_997L, 29_996L);
  }

  @Test
  void everyStrategyJoinsAKeyOfTwentyThousandRowsToTwo() {
    PCollection<Long> few = pipeline.apply(Create.of(1L, 2L, 20_000L, 25_000L, 99_999L));
    List<List<Object>> joins = new ArrayList<>();
    for (Join.Strategy strategy : Join.Strategy.values()) {
      joins.add(
          collect(
              strategy.name(),
              numbers.apply(Join.full(few).on(KEY, KEY).withStrategy(strategy).withPartitions(4))));
    }
    List<Object> hotOnTheRight =
        collect(
            "right",
            few.apply(Join.inner(numbers).on(KEY, KEY).withStrategy(Join.Strategy.COGROUP)));
    pipeline.run().waitUntilFinish();

    Set<Object> expected = new HashSet<>(List.of(pair(null, 20_000L), pair(null, 99_999L)));
    for (long n = 0; n < ROWS; n++) {
      expected.addAll(
          n < 20_000
              ? List.of(pair(n, 1L), pair(n, 2L))
              : List.of(pair(n, n == 25_000 ? (Long) n : null)));
    }
    for (List<Object> rows : joins) {
      assertThat(rows.size()).isEqualTo(expected.size());
      assertThat(new HashSet<>(rows).equals(expected)).isTrue();
    }
    assertThat(hotOnTheRight.size())
        .isEqualTo(new HashSet<>(hotOnTheRight).size())
        .isEqualTo(40_001);
  }

  private static Object pair(Long left, Long right) {
    return KV.of(Optional.ofNullable(left), Optional.ofNullable(right));
  }

  /** Embedded Flink runs in this JVM, so its tasks can fill a list. */
  private static List<Object> results(String name) {
    return RESULTS.computeIfAbsent(name, unused -> Collections.synchronizedList(new ArrayList<>()));
  }

  private static <T> List<Object> collect(String name, PCollection<T> rows) {
    rows.apply(MapElements.into(TypeDescriptors.booleans()).via(row -> results(name).add(row)));
    return results(name);
  }

  private record ListSink(String name) implements SortedSink<Long, List<Long>> {
    @Override
    public List<Long> write(int partition, Iterator<Long> inOrder) {
      List<Long> part = new ArrayList<>();
      inOrder.forEachRemaining(part::add);
      return part;
    }

    @Override
    public void commit(List<List<Long>> parts) {
      results(name).addAll(parts);
    }

    @Override
    public Coder<List<Long>> receiptCoder() {
      return ListCoder.of(VarLongCoder.of());
    }
  }
}
