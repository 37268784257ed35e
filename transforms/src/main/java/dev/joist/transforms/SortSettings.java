package dev.joist.transforms;

import dev.joist.Counting;
import dev.joist.core.block.Block;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordSink;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.sort.FirstRows;
import dev.joist.core.sort.RecordOrder;
import dev.joist.core.sort.SortPartitions;
import dev.joist.key.KeyType;
import java.io.IOException;
import java.io.Serializable;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * What {@link TotalSort} or {@link SecondarySort} is asked for.
 *
 * @param rank the order within a key
 * @param limit how many elements of each key are wanted; null for all
 */
record SortSettings<T>(
    AllowedWindows windows,
    KeyType<T> key,
    @Nullable KeyType<T> rank,
    RangeRules.Cuts cuts,
    @Nullable Integer limit,
    Tuning tuning)
    implements Serializable {

  /** What is done with a partition, in the step that sorted it. */
  interface Use<T, OutT> extends Serializable {
    void accept(int partition, SortedElements<T> elements, Consumer<OutT> out) throws IOException;
  }

  /** Gives the results a coder or a type, knowing the elements' coder. */
  interface Typing<T, OutT> extends Serializable {
    PCollection<OutT> apply(PCollection<OutT> results, Coder<T> elements);

    /** Leaves the coder to Beam's registry, or where the type was erased, to the caller. */
    static <T, OutT> Typing<T, OutT> inferred(TypeDescriptor<OutT> type) {
      return (results, elements) ->
          type.hasUnresolvedParameters() ? results : results.setTypeDescriptor(type);
    }
  }

  /** By a key alone, with no limit and the default tuning. */
  static <T> SortSettings<T> by(KeyType<T> key, AllowedWindows windows, RangeRules.Cuts cuts) {
    return new SortSettings<>(windows, key, null, cuts, null, Tuning.DEFAULT);
  }

  SortSettings<T> thenBy(KeyType<T> order) {
    return new SortSettings<>(
        windows, key, rank == null ? order : rank.then(order), cuts, limit, tuning);
  }

  SortSettings<T> withLimit(int count) {
    return new SortSettings<>(windows, key, rank, cuts, count, tuning);
  }

  SortSettings<T> with(RangeRules.Cuts changed) {
    return new SortSettings<>(windows, key, rank, changed, limit, tuning);
  }

  SortSettings<T> with(Tuning changed) {
    return new SortSettings<>(windows, key, rank, cuts, limit, changed);
  }

  <OutT> PTransform<PCollection<T>, PCollection<OutT>> transform(
      String name, Use<T, OutT> use, Typing<T, OutT> typing) {
    return new PTransform<>(name) {
      @Override
      public PCollection<OutT> expand(PCollection<T> input) {
        return typing.apply(sort(input, use), input.getCoder());
      }

      @Override
      public void populateDisplayData(DisplayData.Builder builder) {
        display(builder);
      }
    };
  }

  /** The results have no coder yet. */
  <OutT> PCollection<OutT> sort(PCollection<T> input, Use<T, OutT> use) {
    Coder<T> coder = input.getCoder();
    SortLayout<T> layout =
        new SortLayout<>(coder, key.encoder(coder), rank == null ? null : rank.encoder(coder));
    PCollection<Block> blocks =
        input.apply(
            "Encode", new EncodeBlocks<>(windows, layout, this::filter, tuning.compression()));
    return tuning
        .route(
            PCollectionList.of(blocks),
            cuts,
            samples -> tuning.ranges().splitPoints(samples.inputs().get(0), cuts))
        .apply(
            "Sort",
            SortPartitions.timed(
                RecordOrder.BYTES,
                tuning.compression(),
                decoding(layout, Stamp.windowCoder(input), use)))
        .setWindowingStrategyInternal(input.getWindowingStrategy());
  }

  /** Lends out a partition's elements. A result has the time and window of the one read last. */
  private static <T, OutT> SortPartitions.TimedConsumer<OutT> decoding(
      SortLayout<T> layout, Coder<BoundedWindow> windows, Use<T, OutT> use) {
    return (partition, sorted, out) -> {
      Stamp stamp = new Stamp(windows);
      long[] results = {0};
      use.accept(
          partition,
          new SortedElements<>(new SortLayout.Reader<>(layout, stamp), sorted),
          result -> {
            results[0]++;
            stamp.output(result, out);
          });
      // Once for all of them: a Beam counter is too slow to touch for each.
      Counting.add("results", results[0]);
    };
  }

  private RecordSink filter(RecordSink blocks) {
    return limit == null ? blocks : new FirstRows(limit, Memory.bufferBytes(), blocks);
  }

  void display(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("key", key.toString()))
        .addIfNotNull(DisplayData.item("order", Objects.toString(rank, null)))
        .add(DisplayData.item("wholeKeys", cuts == RangeRules.Cuts.BETWEEN_KEYS))
        .addIfNotNull(DisplayData.item("limit", limit));
    tuning.display(builder);
  }
}
