package dev.joist.runner.local;

import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.BlockCoder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.sort.PartitionSorter;
import dev.joist.core.sort.RecordOrder;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.metrics.MetricsEnvironment;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.transforms.windowing.TimestampCombiner;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;
import org.joda.time.Instant;

/**
 * A {@code GroupByKey} of any elements, in windows that do not merge. It encodes them into blocks
 * by a hash of key and window. Each partition is then a bundle, in which Joist's sorter brings each
 * group together. A group is one pane, since all of the input has come by then.
 */
final class SortShuffle<K, V> implements Bundle.Reader<KV<K, V>>, Graph.Root, Closeable {
  private static final int PARTITIONS_A_THREAD = 16;
  private static final int MAX_PARTITIONS = 256;

  private final StepInfo step;
  private final Coder<K> keyCoder;
  private final Coder<V> valueCoder;
  private final Coder<BoundedWindow> windowCoder;
  private final TimestampCombiner timestamps;
  private final Bundle.Reader<KV<K, Iterable<V>>> next;
  private final SpillStore<Block> blocks;
  private final SpillStore<KV<Integer, byte[]>> largeGroups;
  private final List<SpillStore<Block>.Buffer> partitions;

  @SuppressWarnings("unchecked") // The elements are in this strategy's windows.
  SortShuffle(
      StepInfo step,
      KvCoder<K, V> coder,
      WindowingStrategy<?, ?> windowing,
      Bundle.Reader<KV<K, Iterable<V>>> next) {
    this.step = step;
    this.keyCoder = coder.getKeyCoder();
    this.valueCoder = coder.getValueCoder();
    this.windowCoder = (Coder<BoundedWindow>) windowing.getWindowFn().windowCoder();
    this.timestamps = windowing.getTimestampCombiner();
    this.next = next;
    this.blocks = new SpillStore<>(BlockCoder.of(BlockCompression.NONE), step.share());
    this.largeGroups = EncodedElements.newStore(step.share());
    // An odd number, so that keys which differ by a power of two are spread too.
    int count = Math.min(MAX_PARTITIONS, PARTITIONS_A_THREAD * step.threads()) + 1;
    this.partitions = Stream.generate(blocks::newBuffer).limit(count).toList();
  }

  @Override
  public Consumer<WindowedValue<KV<K, V>>> start(Bundle bundle) {
    Writer writer = new Writer();
    bundle.onFinish(step, writer::flush);
    return element -> {
      KV<K, V> pair = element.getValue();
      for (BoundedWindow window : element.getWindows()) {
        writer.add(pair.getKey(), window, element.getTimestamp(), pair.getValue());
      }
    };
  }

  /**
   * One bundle's way in. A record's key is the element's key and window. Its value is the
   * element's, after the timestamp if the group's own depends on that.
   */
  final class Writer {
    private final ByteSink bytes = new ByteSink();
    private final KeyedRecord record = new KeyedRecord();
    private final List<BlockBuilder> builders;

    Writer() {
      int blockSize = Memory.blockSize(Memory.bufferBytes(), partitions.size());
      builders = partitions.stream().map(each -> new BlockBuilder(blockSize, each::add)).toList();
    }

    void add(K key, BoundedWindow window, Instant timestamp, V value) {
      try {
        bytes.clear();
        keyCoder.encode(key, bytes);
        windowCoder.encode(window, bytes);
        int keyLength = bytes.size();
        if (!timestamps.dependsOnlyOnWindow()) {
          bytes.writeLong(timestamp.getMillis());
        }
        valueCoder.encode(value, bytes);
        byte[] array = bytes.array();
        int hash = 0;
        for (int i = 0; i < keyLength; i++) {
          hash = 31 * hash + array[i];
        }
        record.setKey(array, 0, keyLength, keyLength);
        record.setValue(array, keyLength, bytes.size() - keyLength);
        builders.get(Math.floorMod(hash, builders.size())).add(record);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    void flush() {
      try {
        for (BlockBuilder builder : builders) {
          builder.flush();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** The largest first, so that the threads end together. */
  @Override
  public List<Bundle.Input> inputs() {
    return partitions.stream()
        .sorted(Comparator.comparingLong(partition -> -partition.bytes()))
        .map(partition -> partition.readBy(bundle -> group(partition, bundle)))
        .toList();
  }

  private void group(SpillStore<Block>.Buffer partition, Bundle bundle) throws IOException {
    if (partition.bytes() == 0) {
      return;
    }
    Closeable scope = MetricsEnvironment.scopedMetricsContainer(step.metrics());
    try (scope) {
      new PartitionSorter(RecordOrder.BYTES, BlockCompression.NONE)
          .sort(partition, sorted -> emitGroups(sorted, bundle));
    }
  }

  private void emitGroups(RecordCursor sorted, Bundle bundle) throws IOException {
    Consumer<WindowedValue<KV<K, Iterable<V>>>> out = next.start(bundle);
    EncodedElements<V> values = new EncodedElements<>(valueCoder, largeGroups);
    Slice slice = new Slice();
    for (boolean more = sorted.next(); more; ) {
      byte[] group = sorted.record().key(slice).toArray();
      InputStream encoded = new ByteArrayInputStream(group);
      K key = keyCoder.decode(encoded);
      BoundedWindow window = windowCoder.decode(encoded);
      Instant timestamp = null;
      do {
        sorted.record().value(slice);
        if (!timestamps.dependsOnlyOnWindow()) {
          Instant own = Instant.ofEpochMilli(ByteBuffer.wrap(slice.array()).getLong(slice.start()));
          timestamp = timestamp == null ? own : timestamps.combine(timestamp, own);
          slice.set(slice.array(), slice.start() + Long.BYTES, slice.length() - Long.BYTES);
        }
        values.addEncoded(slice);
        more = sorted.next();
      } while (more && sorted.record().key(slice).contentEquals(group));
      out.accept(
          WindowedValues.of(
              KV.of(key, values.takeFor(bundle)),
              timestamp == null ? window.maxTimestamp() : timestamp,
              window,
              PaneInfo.ON_TIME_AND_ONLY_FIRING));
    }
  }

  @Override
  public void close() throws IOException {
    try (largeGroups) {
      blocks.close();
    }
  }
}
