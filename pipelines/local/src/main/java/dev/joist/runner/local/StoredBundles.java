package dev.joist.runner.local;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;

/** Elements that are stored, and become the bundles of a later stage. */
final class StoredBundles<T> implements Bundle.Reader<T>, Graph.Root, Closeable {
  private static final int BUNDLES_A_THREAD = 4;

  private final StepInfo step;
  private final Coder<WindowedValue<T>> coder;
  private final Bundle.Reader<T> next;
  private final int fanOut;
  private final SpillStore<KV<Integer, byte[]>> store;
  private final Queue<SpillStore<KV<Integer, byte[]>>.Buffer> bundles =
      new ConcurrentLinkedQueue<>();

  private StoredBundles(StepInfo step, PCollection<T> input, Bundle.Reader<T> next, int fanOut) {
    this.step = step;
    this.coder =
        WindowedValues.getFullCoder(
            input.getCoder(), input.getWindowingStrategy().getWindowFn().windowCoder());
    this.next = next;
    this.fanOut = fanOut;
    this.store = EncodedElements.newStore(step.share());
  }

  /** The main input of a step, kept bundle by bundle until its side inputs are complete. */
  static <T> StoredBundles<T> asTheyCome(
      StepInfo step, PCollection<T> input, Bundle.Reader<T> next) {
    return new StoredBundles<>(step, input, next, 1);
  }

  /** A {@code Reshuffle} or {@code Redistribute}: each bundle is dealt out, for all threads. */
  static <T> StoredBundles<T> redistributed(
      StepInfo step, PCollection<T> input, Bundle.Reader<T> next) {
    return new StoredBundles<>(step, input, next, BUNDLES_A_THREAD * step.threads());
  }

  @Override
  public Consumer<WindowedValue<T>> start(Bundle bundle) {
    Deque<EncodedElements<WindowedValue<T>>> inTurn = new ArrayDeque<>();
    bundle.onFinish(step, () -> inTurn.forEach(elements -> bundles.add(elements.flush())));
    return element -> {
      inTurn.addLast(
          inTurn.size() < fanOut ? new EncodedElements<>(coder, store) : inTurn.removeFirst());
      inTurn.getLast().add(element);
    };
  }

  /** However many were stored, a redistribution gives only a few bundles for each thread. */
  @Override
  public List<Bundle.Input> inputs() {
    List<Bundle.Input> stored =
        bundles.stream()
            .map(
                chunks ->
                    chunks.readBy(
                        bundle ->
                            EncodedElements.decode(coder, chunks).forEach(next.start(bundle))))
            .toList();
    if (fanOut == 1 || stored.size() <= fanOut) {
      return stored;
    }
    return IntStream.range(0, fanOut)
        .mapToObj(i -> stored.subList(i * stored.size() / fanOut, (i + 1) * stored.size() / fanOut))
        .<Bundle.Input>map(Concatenation::new)
        .toList();
  }

  private record Concatenation(List<Bundle.Input> parts) implements Bundle.Input {
    @Override
    public void run(Bundle bundle) throws IOException {
      for (Bundle.Input part : parts) {
        part.run(bundle);
      }
    }

    @Override
    public void prefetch(ReadAhead ahead) {
      parts.forEach(part -> part.prefetch(ahead));
    }
  }

  @Override
  public void close() throws IOException {
    store.close();
  }
}
