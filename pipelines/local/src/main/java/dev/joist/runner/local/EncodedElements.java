package dev.joist.runner.local;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/**
 * Packs elements into chunks of bytes for a {@link SpillStore}. A chunk is the number of its
 * elements, and their encodings. It is for one thread.
 */
final class EncodedElements<T> {
  private static final int CHUNK_BYTES = 64 << 10;

  /** Bounds a chunk of elements whose encodings are empty. */
  private static final int CHUNK_ELEMENTS = 16 << 10;

  private final Coder<T> coder;
  private final SpillStore<KV<Integer, byte[]>> store;
  private final ByteSink bytes = new ByteSink();
  private int count;
  private SpillStore<KV<Integer, byte[]>>.@Nullable Buffer chunks;

  EncodedElements(Coder<T> coder, SpillStore<KV<Integer, byte[]>> store) {
    this.coder = coder;
    this.store = store;
  }

  static SpillStore<KV<Integer, byte[]>> newStore(HeapShare share) {
    return new SpillStore<>(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()), share);
  }

  void add(T element) {
    try {
      coder.encode(element, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    added();
  }

  void addEncoded(Slice element) {
    bytes.write(element);
    added();
  }

  private void added() {
    if (++count == CHUNK_ELEMENTS || bytes.size() >= CHUNK_BYTES) {
      flush();
    }
  }

  /** Moves the elements so far to the store, and returns the buffer that has them all. */
  SpillStore<KV<Integer, byte[]>>.Buffer flush() {
    if (chunks == null) {
      chunks = store.newBuffer();
    }
    if (count > 0) {
      chunks.add(KV.of(count, bytes.toArray()));
      bytes.clear();
      count = 0;
    }
    return chunks;
  }

  /**
   * The elements so far, which leaves this empty. A few are a list. More stream from the store, as
   * often as they are asked for, until the bundle ends.
   */
  Iterable<T> takeFor(Bundle bundle) {
    if (chunks == null) {
      List<T> few = decode(coder, count, bytes.array(), bytes.size());
      bytes.clear();
      count = 0;
      return few;
    }
    SpillStore<KV<Integer, byte[]>>.Buffer many = flush();
    chunks = null;
    bundle.afterwards(many::discard);
    return decode(coder, many);
  }

  /** The elements of some chunks, of which one at a time is decoded. */
  static <T> Iterable<T> decode(Coder<T> coder, Iterable<KV<Integer, byte[]>> chunks) {
    return () ->
        StreamSupport.stream(chunks.spliterator(), false)
            .flatMap(
                chunk ->
                    decode(coder, chunk.getKey(), chunk.getValue(), chunk.getValue().length)
                        .stream())
            .iterator();
  }

  private static <T> List<T> decode(Coder<T> coder, int count, byte[] array, int length) {
    InputStream in = new ByteArrayInputStream(array, 0, length);
    List<T> elements = new ArrayList<>(count);
    try {
      while (elements.size() < count) {
        elements.add(coder.decode(in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return elements;
  }
}
