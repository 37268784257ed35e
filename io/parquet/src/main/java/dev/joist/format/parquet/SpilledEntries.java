package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Words;
import dev.joist.engine.SpillFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;

/**
 * A leaf's decoded entries in a temporary file, in slabs that are small enough for every leaf to
 * hold one. They are taken from a {@link LeafReader}'s batch, and later put back there.
 *
 * <pre>
 * slab:   entry ... | slack
 * entry:  repetition level (1 byte) | definition level (1 byte) | value, if it has one
 * value:  a number (8 bytes), or a length (4 bytes) and so many bytes
 * </pre>
 */
final class SpilledEntries {
  private record Slab(SpillFile.Extent extent, int entries) {}

  private final LeafReader batch;
  private final Spill spill;
  private final int slabBytes;
  private final int defined;
  private final boolean numbers;
  private final Queue<Slab> slabs = new ArrayDeque<>();
  private final ByteSink open = new ByteSink(0);
  private int openEntries;
  private byte[] slab = new byte[0];
  private int at;
  private int leftInSlab;

  SpilledEntries(LeafReader batch, Spill spill, int slabBytes) {
    this.batch = batch;
    this.spill = spill;
    this.slabBytes = slabBytes;
    this.defined = batch.leaf.definition();
    this.numbers = batch.leaf.form().packsNumber();
  }

  /** Appends the batch, which has so many entries. */
  void addBatch(int entries) throws IOException {
    Values values = batch.values;
    for (int i = 0, next = 0; i < entries; i++) {
      int level = values.count == entries ? defined : batch.definitions.array[i];
      open.write(batch.leaf.repetition() > 0 ? batch.repetitions.array[i] : 0);
      open.write(level);
      if (level == defined) {
        add(values.words[next++], values.array);
      }
      openEntries++;
      if (open.size() >= slabBytes) {
        writeSlab();
      }
    }
  }

  private void add(long word, byte[] array) {
    if (numbers) {
      open.writeLong(word);
    } else {
      open.writeInt(Values.length(word));
      open.write(array, Values.start(word), Values.length(word));
    }
  }

  private void writeSlab() throws IOException {
    slabs.add(
        new Slab(
            spill.write(Arrays.copyOf(open.array(), open.size() + Little.SLACK)), openEntries));
    open.clear();
    openEntries = 0;
  }

  /** Ends the writing. */
  void finish() throws IOException {
    if (openEntries > 0) {
      writeSlab();
    }
    open.free();
  }

  /** The most entries that the next batch can have; zero after the last. */
  int available() {
    if (leftInSlab == 0 && !slabs.isEmpty()) {
      Slab next = slabs.remove();
      slab = spill.read(next.extent());
      at = 0;
      leftInSlab = next.entries();
    }
    return leftInSlab;
  }

  /** Makes a batch of so many entries, which must be {@link #available}. */
  void read(int entries) {
    int[] repetitions = batch.repetitions.reserve(entries);
    int[] definitions = batch.definitions.reserve(entries);
    long[] words = batch.values.reserve(entries);
    int count = 0;
    for (int i = 0; i < entries; i++) {
      repetitions[i] = slab[at++] & 0xFF;
      definitions[i] = slab[at++] & 0xFF;
      if (definitions[i] == defined) {
        words[count++] = nextValue();
      }
    }
    batch.values.array = slab;
    batch.values.count = count;
    leftInSlab -= entries;
  }

  private long nextValue() {
    int start = at;
    if (numbers) {
      at += Long.BYTES;
      return Words.getLong(slab, start);
    }
    int length = Words.getInt(slab, start);
    at += Integer.BYTES + length;
    return Values.reference(start + Integer.BYTES, length);
  }
}
