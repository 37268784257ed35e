package dev.joist.runner.local;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.Counting;
import dev.joist.core.step.Step;
import dev.joist.engine.Counters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.io.GenerateSequence;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Filter;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.GroupIntoBatches;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.MapValues;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reify;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.Sum;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.WithTimestamps;
import org.apache.beam.sdk.transforms.join.CoGroupByKey;
import org.apache.beam.sdk.transforms.join.KeyedPCollectionTuple;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.joda.time.Duration;
import org.joda.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalRunnerTest {
  private static final long ROOMY = 1L << 30;
  private static final Queue<String> SEEN = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger RUNNING = new AtomicInteger();

  private final Pipeline pipeline =
      Pipeline.create(PipelineOptionsFactory.fromArgs("--runner=LocalRunner").create());

  /** Seeded pairs, in several bundles, with half of them on one key. */
  private static List<KV<Integer, Long>> pairs(long seed, int count) {
    Random random = new Random(seed);
    return Stream.generate(
            () -> KV.of(random.nextBoolean() ? 0 : random.nextInt(40), (long) random.nextInt(1000)))
        .limit(count)
        .toList();
  }

  private PCollection<KV<Integer, Long>> source(long seed, int count) {
    return pipeline
        .apply("Seeds " + seed, Create.of(0, 1, 2, 3, 4))
        .apply(
            "Key " + seed,
            WithKeys.<Integer, Integer>of(part -> part).withKeyType(TypeDescriptors.integers()))
        .apply("Spread " + seed, GroupByKey.create())
        .apply(
            "Pairs " + seed,
            FlatMapElements.into(
                    TypeDescriptors.kvs(TypeDescriptors.integers(), TypeDescriptors.longs()))
                .via(
                    part ->
                        pairs(seed, count)
                            .subList(part.getKey() * count / 5, (part.getKey() + 1) * count / 5)));
  }

  private static Map<Integer, Long> sums(List<KV<Integer, Long>> pairs) {
    return pairs.stream().collect(groupingBy(KV::getKey, summingLong(KV::getValue)));
  }

  private static long sum(Iterable<Long> values) {
    return StreamSupport.stream(values.spliterator(), false).mapToLong(value -> value).sum();
  }

  private List<String> run(PCollection<String> lines, long heap) {
    SEEN.clear();
    lines.apply(MapElements.into(TypeDescriptors.booleans()).via(line -> SEEN.add(line)));
    new LocalRunner(3, heap).run(pipeline);
    return List.copyOf(SEEN);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 50_000, 3_000_000, ROOMY})
  void coGroupsAlikeWhateverIsSpilled(long heap) {
    TupleTag<Long> left = new TupleTag<>("left");
    TupleTag<Long> right = new TupleTag<>("right");
    PCollection<String> lines =
        KeyedPCollectionTuple.of(left, source(1, 30_000))
            .and(right, source(2, 500))
            .apply(CoGroupByKey.create())
            .apply(
                "Add",
                MapElements.into(TypeDescriptors.strings())
                    .via(
                        group ->
                            group.getKey()
                                + " "
                                + sum(group.getValue().getAll(left))
                                + " "
                                + sum(group.getValue().getAll(right))));

    Map<Integer, Long> rights = sums(pairs(2, 500));
    assertThat(run(lines, heap))
        .containsExactlyInAnyOrderElementsOf(
            sums(pairs(1, 30_000)).entrySet().stream()
                .map(
                    sum ->
                        sum.getKey()
                            + " "
                            + sum.getValue()
                            + " "
                            + rights.getOrDefault(sum.getKey(), 0L))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 50_000, ROOMY})
  void aGroupIsStillWholeAfterItHasWaitedForASideInput(long heap) {
    PCollection<KV<Integer, Long>> pairs = source(3, 2_000);
    PCollectionView<Long> total =
        pairs.apply(Values.create()).apply(Sum.longsGlobally().asSingletonView());
    PCollection<String> lines =
        pairs.apply(GroupByKey.create()).apply(ParDo.of(new Shares(total)).withSideInputs(total));

    long all = sum(sums(pairs(3, 2_000)).values());
    assertThat(run(lines, heap))
        .containsExactlyInAnyOrderElementsOf(
            sums(pairs(3, 2_000)).values().stream().map(sum -> sum + " of " + all).toList());
  }

  private static final class Shares extends DoFn<KV<Integer, Iterable<Long>>, String> {
    private final PCollectionView<Long> total;

    Shares(PCollectionView<Long> total) {
      this.total = total;
    }

    @ProcessElement
    public void process(ProcessContext context) {
      context.output(sum(context.element().getValue()) + " of " + context.sideInput(total));
    }
  }

  @Test
  void whatAStepEmitsAsItsBundleEndsReachesTheStepsAfterIt() {
    PCollection<String> lines =
        source(4, 1_000)
            .apply(Values.create())
            .apply("First", ParDo.of(new Subtotals()))
            .apply("Second", ParDo.of(new Subtotals()))
            .apply("Total", Sum.longsGlobally())
            .apply(ToString.elements());

    assertThat(run(lines, ROOMY)).containsExactly("" + sum(sums(pairs(4, 1_000)).values()));
  }

  private static final class Subtotals extends DoFn<Long, Long> {
    private long sum;

    @StartBundle
    public void start() {
      sum = 0;
    }

    @ProcessElement
    public void add(@Element Long value) {
      sum += value;
    }

    @FinishBundle
    public void finish(FinishBundleContext context) {
      context.output(sum, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
    }
  }

  @Test
  void aStepKeepsOrSetsTheTimeOfItsResults() {
    PCollection<String> times =
        pipeline
            .apply(Create.timestamped(List.of("kept"), List.of(5L)))
            .apply(
                Step.<String, String>of(
                    (word, out) -> {
                      out.accept(word);
                      out.accept("set", new Instant(9), List.of(GlobalWindow.INSTANCE));
                    }))
            .setCoder(StringUtf8Coder.of())
            .apply(Reify.timestamps())
            .apply(
                MapElements.into(TypeDescriptors.strings())
                    .via(timed -> timed.getValue() + " " + timed.getTimestamp().getMillis()));

    assertThat(run(times, ROOMY)).containsExactly("kept 5", "set 9");
  }

  @Test
  void aStepsFailureIsTheCauseOfTheJobs() {
    pipeline
        .apply(Create.of(1))
        .apply(
            Step.<Integer, Integer>of(
                (number, out) -> {
                  throw new IOException("full");
                }))
        .setCoder(VarIntCoder.of());

    assertThatThrownBy(() -> new LocalRunner(3, ROOMY).run(pipeline))
        .hasCause(new IOException("full"));
  }

  @Test
  void countsAreSummedOverBundles() {
    source(5, 100)
        .apply(
            MapElements.into(TypeDescriptors.longs())
                .via(
                    pair -> {
                      Counting.add("seen", 1);
                      return 0L;
                    }));

    assertThat(Counters.of(new LocalRunner(3, ROOMY).run(pipeline)).get("seen")).isEqualTo(100);
  }

  @Test
  void theFirstFailureIsThrownOnceTheOtherBundlesHaveStopped() {
    source(6, 5).apply(MapElements.into(TypeDescriptors.longs()).via(pair -> failOrWait()));

    assertThatThrownBy(() -> new LocalRunner(3, ROOMY).run(pipeline))
        .hasCauseInstanceOf(BadDataException.class);
    assertThat(RUNNING).hasValue(0);
  }

  private static long failOrWait() {
    try {
      if (RUNNING.incrementAndGet() == 3) {
        throw new BadDataException("bad");
      }
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      RUNNING.decrementAndGet();
    }
    return 0;
  }

  @Test
  void cancellingStopsTheWorkersAndThenTearsDown() throws Exception {
    SEEN.clear();
    pipeline.apply(Create.of(1)).apply(ParDo.of(new Stubborn()));
    LocalRunner runner = new LocalRunner(3, ROOMY);
    CompletableFuture<?> job = CompletableFuture.runAsync(() -> runner.run(pipeline));
    Stubborn.STARTED.await();

    runner.cancel();

    assertThat(SEEN).containsExactly("stopped", "torn down");
    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
  }

  /** Emits for ever, and pays no heed to interrupts. */
  private static final class Stubborn extends DoFn<Integer, Integer> {
    static final CountDownLatch STARTED = new CountDownLatch(1);

    @ProcessElement
    public void process(OutputReceiver<Integer> out) {
      STARTED.countDown();
      try {
        while (true) {
          Thread.interrupted();
          out.output(0);
        }
      } finally {
        SEEN.add("stopped");
      }
    }

    @Teardown
    public void tearDown() {
      SEEN.add("torn down");
    }
  }

  @Test
  void stateIsRefusedBeforeAnythingRuns() {
    SEEN.clear();
    pipeline
        .apply(Create.of("a"))
        .apply(Filter.by(word -> SEEN.add(word)))
        .apply(WithKeys.of(0))
        .apply("Batches", GroupIntoBatches.ofSize(2));

    assertThatThrownBy(pipeline::run)
        .isInstanceOf(UnsupportedOperationException.class)
        .hasMessageContainingAll("Batches", "state or timers");
    assertThat(SEEN).isEmpty();
  }

  @Test
  void unboundedInputIsRefused() {
    pipeline.apply("Endless", GenerateSequence.from(0));

    assertThatThrownBy(pipeline::run).hasMessageContainingAll("Endless", "unbounded");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 500_000, ROOMY})
  void windowsAreGroupedAndCombinedAlikeWhateverIsSpilled(long heap) {
    PCollection<KV<Integer, Long>> windowed =
        source(8, 100_000)
            .apply(
                WithTimestamps.<KV<Integer, Long>>of(pair -> new Instant(pair.getValue()))
                    .withAllowedTimestampSkew(Duration.millis(Long.MAX_VALUE)))
            .apply(Window.into(FixedWindows.of(Duration.millis(900))))
            .apply(Reshuffle.viaRandomKey());
    PCollection<KV<Integer, Long>> grouped =
        windowed
            .apply(GroupByKey.create())
            .apply(
                "Twice",
                MapValues.into(TypeDescriptors.longs())
                    .via(values -> (sum(values) + sum(values)) / 2))
            .setCoder(windowed.getCoder());
    PCollection<String> lines =
        PCollectionList.of(grouped)
            .and(windowed.apply(Sum.longsPerKey()))
            .apply(Flatten.pCollections())
            .apply(ToString.kvs());

    List<String> expected = new ArrayList<>();
    for (List<KV<Integer, Long>> window :
        pairs(8, 100_000).stream().collect(groupingBy(pair -> pair.getValue() / 900)).values()) {
      sums(window).forEach((key, sum) -> expected.addAll(Collections.nCopies(2, key + "," + sum)));
    }
    assertThat(run(lines, heap)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void whatIsReadAheadIsGivenOnceAndCanBeReadAgain() throws IOException {
    try (SpillStore<Integer> store = new SpillStore<>(VarIntCoder.of(), new HeapShare(10_000))) {
      SpillStore<Integer>.Buffer buffer = store.newBuffer();
      List<Integer> numbers = IntStream.range(0, 1_000).boxed().toList();
      numbers.forEach(buffer::add);

      buffer.readBy(bundle -> {}).prefetch(new ReadAhead(ROOMY));

      assertThat(buffer).containsExactlyInAnyOrderElementsOf(numbers);
      assertThat(buffer).containsExactlyInAnyOrderElementsOf(numbers);
    }
  }
}
