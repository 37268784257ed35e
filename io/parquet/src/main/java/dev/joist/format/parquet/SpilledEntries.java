package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Words;
import dev.joist.engine.SpillFile;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A leaf's decoded entries in a temporary file, in slabs that are small enough for every leaf to
 * hold one.
 *
 * <pre>
 * slab:   entry ... | slack
 * entry:  repetition level (1 byte) | definition level (1 byte) | value, if it has one
 * value:  a number (8 bytes), or a length (4 bytes) and so many bytes
 * </pre>
 */
final class SpilledEntries {
  private static final int LEVEL_BYTES = 2;

  private record Slab(SpillFile.Extent extent, int entries) {}

  private final Spill spill;
  private final int slabBytes;
  private final int defined;
  private final boolean repeats;
  private final boolean numbers;
  private final Queue<Slab> slabs = new ArrayDeque<>();
  private final ByteSink open = new ByteSink(0);
  private int openEntries;
  private byte[] slab = new byte[0];
  private int position;
  private int leftInSlab;

  SpilledEntries(Leaf leaf, Spill spill, int slabBytes) {
    this.spill = spill;
    this.slabBytes = slabBytes;
    this.defined = leaf.definition();
    this.repeats = leaf.repetition() > 0;
    this.numbers = leaf.decodesToNumber();
  }

  void add(Entries batch) throws IOException {
    Values values = batch.values;
    for (int i = 0, next = 0, entries = batch.count(); i < entries; i++) {
      int level = values.count == entries ? defined : batch.definitions.array[i];
      open.write(repeats ? batch.repetitions.array[i] : 0);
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
    byte[] bytes = Arrays.copyOf(open.array(), open.size() + LittleEndian.SLACK);
    slabs.add(new Slab(spill.write(bytes), openEntries));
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
      position = 0;
      leftInSlab = next.entries();
    }
    return leftInSlab;
  }

  /** See {@link LeafReader#read}. */
  void read(int @Nullable [] places, int count, Entries into) {
    into.clear(slab);
    for (int i = 0, at = position, entry = 0; i < count; at = after(at), entry++) {
      if (places == null || places[i] == entry) {
        i++;
        into.repetitions.add(slab[at] & 0xFF);
        into.definitions.add(slab[at + 1] & 0xFF);
        if (hasValue(at)) {
          into.values.add(valueAt(at + LEVEL_BYTES));
        }
      }
    }
  }

  void skip(long entries) {
    for (long left = entries; left > 0 && available() > 0; left--, leftInSlab--) {
      position = after(position);
    }
  }

  private boolean hasValue(int entry) {
    return (slab[entry + 1] & 0xFF) == defined;
  }

  private long valueAt(int start) {
    return numbers
        ? Words.getLong(slab, start)
        : Values.reference(start + Integer.BYTES, Words.getInt(slab, start));
  }

  /** Where the entry that starts here ends. */
  private int after(int entry) {
    int value = entry + LEVEL_BYTES;
    if (!hasValue(entry)) {
      return value;
    }
    return value + (numbers ? Long.BYTES : Integer.BYTES + Words.getInt(slab, value));
  }
}
