package dev.joist.format.parquet;

import dev.joist.core.block.Memory;
import dev.joist.core.bytes.ByteSink;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/**
 * The large buffers of one reader or writer. When it ends they go to the next, which asks for them
 * in the same order: touching fresh memory for every split would cost more than decoding it.
 */
final class Buffers {
  /** Sets of buffers that are not in use. They give way to anything else that needs the heap. */
  enum Pool {
    READERS,
    WRITERS;

    @SuppressWarnings("ImmutableEnumChecker") // Each constant is one pool for the whole process.
    private final BlockingQueue<SoftReference<List<ByteSink>>> idle =
        new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());
  }

  private final Pool pool;
  private List<ByteSink> sinks;
  private int taken;

  Buffers(Pool pool) {
    SoftReference<List<ByteSink>> idle = pool.idle.poll();
    List<ByteSink> used = idle == null ? null : idle.get();
    this.pool = pool;
    this.sinks = used == null ? new ArrayList<>() : used;
  }

  /** An empty buffer. */
  ByteSink take() {
    if (taken == sinks.size()) {
      sinks.add(new ByteSink(0));
    }
    ByteSink sink = sinks.get(taken++);
    sink.clear();
    return sink;
  }

  /**
   * Empties a buffer, and returns an array for so many bytes. Pages of a column differ little in
   * size.
   */
  static byte[] empty(ByteSink buffer, int bytes) {
    buffer.clear();
    return buffer.reserve(
        bytes + LittleEndian.SLACK > buffer.array().length
            ? bytes + bytes / 8 + LittleEndian.SLACK
            : 0);
  }

  /** After this, no buffer that was taken may be used. A second call does nothing. */
  void release() {
    long bytes = sinks.stream().mapToLong(sink -> sink.array().length).sum();
    if (bytes > 0 && bytes <= Memory.bufferBytes()) {
      pool.idle.offer(new SoftReference<>(sinks));
    }
    sinks = new ArrayList<>();
    taken = 0;
  }
}
