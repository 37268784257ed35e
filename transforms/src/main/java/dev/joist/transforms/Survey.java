package dev.joist.transforms;

import dev.joist.block.Block;
import dev.joist.block.BlockBuilder;
import dev.joist.block.BlockCursor;
import dev.joist.block.KeyedRecord;
import dev.joist.bytes.ByteSink;
import dev.joist.bytes.Slice;
import dev.joist.bytes.Words;
import dev.joist.join.JoinPlan;
import dev.joist.partition.KeySample;
import dev.joist.sort.RecordOrder;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a plan is made from: a sample of each input, and the number of bundles that they came in.
 * Each bundle sends its own sample in blocks, since Flink cannot shuffle one large element.
 *
 * <pre>
 * a sampled record   its sort key, cut short; as the value, its input (4 bytes) and weight (8)
 * an empty block     the end of a bundle
 * </pre>
 */
record Survey(List<KeySample> samples, long bundles) {
  /** Counted into each record's weight, so that memory is planned for small records too. */
  static final int ROW_OVERHEAD = JoinPlan.INDEX_BYTES_PER_ROW;

  private static final int MIN_ENTRIES = 1 << 15;
  private static final int MAX_ENTRIES = 1 << 18;
  private static final int ENTRIES_PER_PARTITION = 512;
  private static final long SEED = 1;

  double bytes() {
    return samples.stream().mapToDouble(KeySample::bytes).sum();
  }

  /** The size of a bundle's sample. */
  static int entries(Tuning tuning) {
    long wanted = (long) ENTRIES_PER_PARTITION * Objects.requireNonNullElse(tuning.partitions(), 0);
    return (int) Math.max(MIN_ENTRIES, Math.min(wanted, MAX_ENTRIES));
  }

  /** Merges what the {@link Sampler}s sent. */
  static Survey of(Iterable<Block> blocks, int inputs) {
    List<KeySample> samples =
        Stream.generate(() -> new KeySample(RecordOrder.BYTES, MAX_ENTRIES, SEED))
            .limit(inputs)
            .toList();
    KeyedRecord record = new KeyedRecord();
    Slice value = new Slice();
    long bundles = 0;
    for (Block block : blocks) {
      bundles += block.records() == 0 ? 1 : 0;
      for (int at = 0; at < block.size(); ) {
        at = record.readFrom(block.array(), at);
        record.value(value);
        long weight = Words.getLong(value.array(), value.start() + Integer.BYTES);
        samples
            .get(Words.getInt(value.array(), value.start()))
            .add(record, Double.longBitsToDouble(weight));
      }
    }
    return new Survey(samples, bundles);
  }

  /** Samples one bundle of one input, keeping up to {@code orderBytes} after each key. */
  static final class Sampler implements BundleFn.Worker<Block> {
    private final int input;
    private final int orderBytes;
    private final KeySample sample;
    private final Consumer<Block> out;
    private final KeyedRecord cut = new KeyedRecord();

    Sampler(int input, int orderBytes, int entries, Consumer<Block> out) {
      this.input = input;
      this.orderBytes = orderBytes;
      this.sample = new KeySample(RecordOrder.BYTES, entries, SEED);
      this.out = out;
    }

    @Override
    public void add(Block block) throws IOException {
      BlockCursor.feed(
          List.of(block),
          record -> {
            int length = Math.min(record.sortLength(), record.keyLength() + orderBytes);
            cut.setKey(record.keyArray(), record.keyStart(), record.keyLength(), length);
            sample.add(cut, record.size() + ROW_OVERHEAD);
          });
    }

    @Override
    public void flush() throws IOException {
      BlockBuilder blocks = new BlockBuilder(Block.FULL_SIZE, out::accept);
      ByteSink value = new ByteSink();
      for (KeySample.Entry entry : sample.entries()) {
        value.clear();
        value.writeInt(input);
        value.writeLong(Double.doubleToLongBits(entry.weight()));
        blocks.add(entry.record().setValue(value.slice()));
      }
      blocks.flush();
      out.accept(Block.EMPTY);
    }
  }
}
