package dev.joist.runner.local;

import static java.util.Objects.requireNonNull;

import dev.joist.engine.BlockSizes;
import dev.joist.engine.SpillFile;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.util.CoderUtils;
import org.jspecify.annotations.Nullable;

/**
 * Buffers of elements that wait for a later stage: on the heap, or past the {@link HeapShare} in
 * one file. There a buffer is runs of elements, each of which says where the run before it is, so
 * that a buffer of any size takes no memory.
 */
final class SpillStore<T> implements Closeable {
  /** What an element takes on the heap beside its encoded bytes. */
  private static final int OBJECT_BYTES = 64;

  /** A run is read at one go, so it is as long as the heap allows, within these bounds. */
  private static final int MIN_RUN_BYTES = 256 << 10;

  private static final int MAX_RUN_BYTES = 2 << 20;

  private record Run<T>(List<T> elements, long bytes, SpillFile.@Nullable Extent previous) {}

  private record Sized<T>(T element, long bytes) {}

  private final Coder<T> coder;
  private final HeapShare share;
  private @Nullable SpillFile<Run<T>> file;
  private int buffers;

  SpillStore(Coder<T> coder, HeapShare share) {
    this.coder = coder;
    this.share = share;
  }

  /**
   * An element that outlasts its bundle. One that cannot tell its size may be a view of a group, so
   * it is copied.
   */
  static <T> T detached(T element, Coder<T> coder) {
    try {
      return coder.isRegisterByteSizeObserverCheap(element)
          ? element
          : CoderUtils.clone(coder, element);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  synchronized Buffer newBuffer() {
    buffers++;
    return new Buffer();
  }

  private synchronized SpillFile<Run<T>> file() throws IOException {
    if (file == null) {
      file = SpillFile.create(new RunCoder<>(ListCoder.of(coder)));
    }
    return file;
  }

  /** The disk is freed with the last buffer, so that later stages have it. */
  private synchronized void bufferIsGone() throws IOException {
    if (--buffers == 0) {
      close();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
      file = null;
    }
  }

  /** Elements in no particular order. Any thread may add to it. */
  final class Buffer implements Iterable<T>, HeapShare.Holder {
    private final List<Sized<T>> held = new ArrayList<>();
    private SpillFile.@Nullable Extent lastRun;
    private long bytes;
    private final Map<SpillFile.Extent, Run<T>> prefetched = new ConcurrentHashMap<>();
    private volatile @Nullable ReadAhead ahead;
    private boolean opened;
    private volatile boolean discarded;

    void add(T given) {
      try {
        T element = detached(given, coder);
        long size = OBJECT_BYTES + BlockSizes.of(element, coder);
        hold(new Sized<>(element, size));
        share.take(size);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private synchronized void hold(Sized<T> element) {
      if (held.isEmpty()) {
        share.enlist(this);
      }
      held.add(element);
      bytes += element.bytes();
    }

    /** All that was ever added. */
    synchronized long bytes() {
      return bytes;
    }

    @Override
    public synchronized void spill() throws IOException {
      long fullRun = Math.max(MIN_RUN_BYTES, Math.min(MAX_RUN_BYTES, share.heap() >> 10));
      List<T> run = new ArrayList<>();
      long runBytes = 0;
      for (Iterator<Sized<T>> rest = held.iterator(); rest.hasNext(); ) {
        Sized<T> next = rest.next();
        run.add(next.element());
        runBytes += next.bytes();
        if (runBytes >= fullRun || !rest.hasNext()) {
          lastRun = file().write(new Run<>(run, runBytes, lastRun));
          run.clear();
          runBytes = 0;
        }
      }
      release();
    }

    private synchronized void release() {
      share.release(held.stream().mapToLong(Sized::bytes).sum());
      held.clear();
    }

    /** The input of a bundle that is the last to read this buffer. */
    Bundle.Input readBy(Bundle.Input reader) {
      return new Bundle.Input() {
        @Override
        public void run(Bundle bundle) throws IOException {
          bundle.afterwards(Buffer.this::discard);
          reader.run(bundle);
        }

        @Override
        public void prefetch(ReadAhead budget) {
          ahead = budget;
          SpillFile.Extent next = lastRun();
          while (next != null && budget.awaitRoom()) {
            next = load(next, budget);
          }
        }
      };
    }

    private synchronized SpillFile.@Nullable Extent lastRun() {
      return lastRun;
    }

    /** Loads a run unless the reader has begun, and returns the one to load after it. */
    private synchronized SpillFile.@Nullable Extent load(
        SpillFile.Extent extent, ReadAhead budget) {
      if (opened || discarded) {
        return null;
      }
      Run<T> run = read(extent);
      budget.take(run.bytes());
      prefetched.put(extent, run);
      return run.previous();
    }

    private Run<T> read(SpillFile.Extent extent) {
      checkKept();
      Run<T> run = takePrefetched(extent);
      return run == null ? requireNonNull(file).read(extent) : run;
    }

    private @Nullable Run<T> takePrefetched(SpillFile.Extent extent) {
      Run<T> run = prefetched.remove(extent);
      if (run != null) {
        requireNonNull(ahead).release(run.bytes());
      }
      return run;
    }

    private void checkKept() {
      if (discarded) {
        throw new IllegalStateException("A group is read after its bundle has ended");
      }
    }

    /** After the last use. */
    synchronized void discard() {
      discarded = true;
      prefetched.keySet().forEach(this::takePrefetched);
      release();
      try {
        bufferIsGone();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public synchronized Iterator<T> iterator() {
      checkKept();
      Run<T> newest = new Run<>(held.stream().map(Sized::element).toList(), 0, lastRun);
      opened = true;
      return new Iterator<>() {
        private Iterator<T> elements = newest.elements().iterator();
        private SpillFile.@Nullable Extent next = newest.previous();

        @Override
        public boolean hasNext() {
          if (!elements.hasNext() && next != null) {
            Run<T> run = read(next);
            elements = run.elements().iterator();
            next = run.previous();
          }
          return elements.hasNext();
        }

        @Override
        public T next() {
          if (!hasNext()) {
            throw new NoSuchElementException();
          }
          return elements.next();
        }
      };
    }
  }

  private static final class RunCoder<T> extends CustomCoder<Run<T>> {
    private final Coder<List<T>> elements;

    RunCoder(Coder<List<T>> elements) {
      this.elements = elements;
    }

    @Override
    public void encode(Run<T> run, OutputStream out) throws IOException {
      DataOutputStream data = new DataOutputStream(out);
      SpillFile.Extent previous = run.previous();
      data.writeBoolean(previous != null);
      if (previous != null) {
        data.writeLong(previous.offset());
        data.writeInt(previous.length());
        data.writeInt(previous.crc());
      }
      data.writeLong(run.bytes());
      elements.encode(run.elements(), out);
    }

    @Override
    public Run<T> decode(InputStream in) throws IOException {
      DataInputStream data = new DataInputStream(in);
      SpillFile.Extent previous =
          data.readBoolean()
              ? new SpillFile.Extent(data.readLong(), data.readInt(), data.readInt())
              : null;
      long bytes = data.readLong();
      return new Run<>(elements.decode(in), bytes, previous);
    }
  }
}
