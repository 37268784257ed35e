package dev.joist.runner.local;

import dev.joist.core.block.BlockCoder;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StructuredCoder;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * A {@code GroupByKey} of Joist's blocks by partition. The blocks are not copied unless they spill.
 * Each group is a bundle, and its values stream.
 */
final class BlockShuffle<K, V> implements Bundle.Reader<KV<K, V>>, Graph.Root, Closeable {
  private record Group<K, V>(K key, SpillStore<V>.Buffer values) {}

  private final KvCoder<K, V> coder;
  private final Bundle.Reader<KV<K, Iterable<V>>> next;
  private final SpillStore<V> store;
  private final Map<Object, Group<K, V>> groups = new ConcurrentHashMap<>();

  BlockShuffle(KvCoder<K, V> coder, HeapShare share, Bundle.Reader<KV<K, Iterable<V>>> next) {
    this.coder = coder;
    this.next = next;
    this.store = new SpillStore<>(coder.getValueCoder(), share);
  }

  static boolean suits(KvCoder<?, ?> coder, WindowingStrategy<?, ?> windowing) {
    return holdsBlocks(coder.getValueCoder())
        && windowing.getWindowFn() instanceof GlobalWindows
        && windowing.getTimestampCombiner().dependsOnlyOnWindow();
  }

  /** A {@code CoGroupByKey} has them inside a union. */
  private static boolean holdsBlocks(Coder<?> coder) {
    return coder instanceof BlockCoder
        || (coder instanceof StructuredCoder<?> whole
            && whole.getComponents().stream().anyMatch(BlockShuffle::holdsBlocks));
  }

  @Override
  public Consumer<WindowedValue<KV<K, V>>> start(Bundle bundle) {
    return element -> {
      K key = element.getValue().getKey();
      groups
          .computeIfAbsent(
              coder.getKeyCoder().structuralValue(key),
              unused -> new Group<>(key, store.newBuffer()))
          .values()
          .add(element.getValue().getValue());
    };
  }

  /** The largest first, so that the threads end together. */
  @Override
  public List<Bundle.Input> inputs() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong(group -> -group.values().bytes()))
        .map(group -> group.values().readBy(bundle -> emit(group, bundle)))
        .toList();
  }

  private void emit(Group<K, V> group, Bundle bundle) {
    next.start(bundle)
        .accept(
            WindowedValues.timestampedValueInGlobalWindow(
                KV.of(group.key(), group.values()),
                GlobalWindow.INSTANCE.maxTimestamp(),
                PaneInfo.ON_TIME_AND_ONLY_FIRING));
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
