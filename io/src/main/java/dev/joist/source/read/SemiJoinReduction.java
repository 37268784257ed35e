package dev.joist.source.read;

import dev.joist.core.block.Block;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.join.KeyBloomFilter;
import dev.joist.core.step.BundleFn;
import dev.joist.core.step.Step;
import dev.joist.engine.Shipping;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * Filters the large input of a shuffled join by a Bloom filter of the small one's keys, which the
 * tasks that read the small one build, and every worker gets as a side input.
 *
 * @param words the size of the Bloom filter
 * @param filters makes the filter for a scan of the large input
 */
public record SemiJoinReduction(
    int words, SerializableFunction<KeyBloomFilter, RunTimeFilter> filters)
    implements Serializable {

  /** Applies the building of the Bloom filter. No step sees more than a segment from each task. */
  PCollectionView<Iterable<KV<Integer, byte[]>>> keysOf(PCollection<KV<Integer, Block>> small) {
    Coder<KV<Integer, byte[]>> segments = KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of());
    return small
        .apply(
            "Hash keys",
            ParDo.of(
                new BundleFn<KV<Integer, Block>, KV<Integer, byte[]>>(
                    (context, out) -> hashing(out))))
        .setCoder(segments)
        .apply("Gather segments", GroupByKey.create())
        .apply(
            "Merge segments",
            Step.<KV<Integer, Iterable<byte[]>>, KV<Integer, byte[]>>of(this::merge))
        .setCoder(segments)
        .apply("Bloom filter", View.asIterable());
  }

  private BundleFn.Worker<KV<Integer, Block>> hashing(Consumer<KV<Integer, byte[]>> out) {
    KeyBloomFilter keys = new KeyBloomFilter(words);
    return new BundleFn.Worker<>() {
      @Override
      public void add(KV<Integer, Block> routed) throws IOException {
        for (RecordCursor records = routed.getValue().cursor(); records.next(); ) {
          KeyedRecord record = records.record();
          keys.add(record.keyArray(), record.keyStart(), record.keyLength());
        }
      }

      @Override
      public void flush() {
        keys.forEachSegment((number, bytes) -> out.accept(KV.of(number, bytes)));
      }
    };
  }

  private void merge(KV<Integer, Iterable<byte[]>> copies, Consumer<KV<Integer, byte[]>> out) {
    KeyBloomFilter keys = new KeyBloomFilter(words);
    copies.getValue().forEach(bytes -> keys.addSegment(copies.getKey(), bytes));
    keys.forEachSegment((number, bytes) -> out.accept(KV.of(number, bytes)));
  }

  /** Reads a task of the large input. */
  static final class ReadFn extends DoFn<Task, KV<Integer, Block>> {
    private final SemiJoinReduction reduction;
    private final Shipping.Parcel<Shuffling> shuffling;
    private final PCollectionView<Iterable<KV<Integer, byte[]>>> segments;

    ReadFn(
        SemiJoinReduction reduction,
        Shipping.Parcel<Shuffling> shuffling,
        PCollectionView<Iterable<KV<Integer, byte[]>>> segments) {
      this.reduction = reduction;
      this.shuffling = shuffling;
      this.segments = segments;
    }

    @ProcessElement
    public void read(ProcessContext context) throws IOException {
      KeyBloomFilter keys = new KeyBloomFilter(reduction.words());
      context.sideInput(segments).forEach(each -> keys.addSegment(each.getKey(), each.getValue()));
      Shuffling plain = shuffling.open();
      Combiner filtered =
          (scan, out) -> {
            scan.filterBy(reduction.filters().apply(keys));
            return plain.combiner().start(scan, out);
          };
      new Shuffling(plain.reading(), filtered, plain.routing(), plain.quota())
          .run(context.element(), context::output);
    }
  }
}
