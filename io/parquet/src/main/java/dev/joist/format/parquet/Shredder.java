package dev.joist.format.parquet;

import dev.joist.BadDataException;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.schema.Column;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes one column, of a batch of packed rows or as a vector, and gives its leaves their entries.
 */
final class Shredder {
  private static final long NULL = -1;

  private final SchemaNode node;
  private final List<ChunkWriter> chunks;
  private final Entries[] entries;

  /** Which texts stand for null, in a column that has no type. */
  private final @Nullable Predicate<Slice> missing;

  private final @Nullable VectorShredder vectors;
  private final Slice view = new Slice();
  private byte[] rows = new byte[0];

  /**
   * Flat columns take turns with what is {@code shared}. Each may keep so many bytes of its own.
   */
  Shredder(
      Column column,
      SchemaNode node,
      List<ChunkWriter> allChunks,
      VectorShredder.Scratch shared,
      long bytes) {
    this.node = node;
    this.chunks = node.leaves().stream().map(leaf -> allChunks.get(leaf.ordinal())).toList();
    this.entries =
        node.leaves().stream()
            .map(leaf -> node.isLeaf() ? shared.entries : new Entries())
            .toArray(Entries[]::new);
    this.missing = column.isTyped() ? null : column.missingText();
    this.vectors =
        node.isLeaf() && missing == null
            ? new VectorShredder(node, chunks.get(0), shared, bytes)
            : null;
  }

  /** Writes the rows from one place up to another, of a vector that holds its values. */
  void write(Vector vector, int[] selected, int from, int to) throws IOException {
    if (vectors != null) {
      vectors.write(vector, selected, from, to);
      return;
    }
    ByteSink fields = new ByteSink();
    int[] starts = new int[to - from];
    for (int i = from; i < to; i++) {
      starts[i - from] = fields.size();
      if (vector.isNull(selected[i])) {
        Packed.writeNull(fields);
      } else {
        Packed.writeField(vector.value(selected[i]), fields);
      }
    }
    write(fields.reserve(LittleEndian.SLACK), starts, starts.length);
    rows = new byte[0];
  }

  /** Writes the fields that start at {@code starts}, and moves those on to the next column. */
  void write(byte[] batch, int[] starts, int count) throws IOException {
    rows = batch;
    for (Entries leaf : entries) {
      leaf.clear(batch);
    }
    if (node.isLeaf()) {
      flat(starts, count);
    } else {
      for (int i = 0; i < count; i++) {
        starts[i] = field(node, starts[i], 0);
      }
    }
    for (int i = 0; i < entries.length; i++) {
      chunks.get(i).add(entries[i], count);
    }
  }

  private void flat(int[] starts, int count) {
    byte[] array = rows;
    long[] words = entries[0].values.reserve(count);
    long nulls = 0;
    for (int i = 0; i < count; i++) {
      int at = starts[i];
      int header = array[at];
      long value = header > 0 ? Values.reference(at + 1, header - 1) : valueAt(at);
      words[i] = value;
      nulls |= value;
      starts[i] = header > 0 ? at + header : endOf(value, at);
    }
    entries[0].values.count = count;
    if (nulls < 0 || missing != null) {
      dropNulls(words, count);
    }
  }

  private void dropNulls(long[] words, int count) {
    Values values = entries[0].values;
    int[] levels = entries[0].definitions.reserve(count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      boolean isNull = words[i] == NULL || (missing != null && missing.test(values.get(i, view)));
      levels[i] = isNull ? 0 : 1;
      words[kept] = words[i];
      kept += levels[i];
    }
    if (kept < count) {
      checkOptional(node);
      values.count = kept;
      entries[0].definitions.size = count;
    }
  }

  /** A reference to the value of the field that starts here, or {@link #NULL}. */
  private long valueAt(int start) {
    int at = start;
    int header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = rows[at++];
      header |= (next & 0x7F) << shift;
    }
    return header == 0 ? NULL : Values.reference(at, header - 1);
  }

  private static int endOf(long value, int start) {
    return value == NULL ? start + 1 : Values.start(value) + Values.length(value);
  }

  /** Adds the entries of the field that starts here, and returns where it ends. */
  private int field(SchemaNode part, int start, int repetition) {
    long value = valueAt(start);
    int end = endOf(value, start);
    if (value == NULL) {
      checkOptional(part);
      levels(part, part.definition() - 1, repetition);
    } else if (part.isLeaf()) {
      levels(part, part.definition(), repetition);
      entriesOf(part.first()).values.add(value);
    } else if (Values.length(value) == 0) {
      levels(part, part.definition(), repetition);
    } else {
      for (int at = Values.start(value), level = repetition; at < end; level = part.repetition()) {
        for (int i = 0; i < part.fields().size(); i++) {
          at = field(part.fields().get(i), at, level);
        }
      }
    }
    return end;
  }

  private void levels(SchemaNode part, int definition, int repetition) {
    for (int i = 0; i < part.leaves().size(); i++) {
      Leaf leaf = part.leaves().get(i);
      entriesOf(leaf).definitions.add(definition);
      if (leaf.repetition() > 0) {
        entriesOf(leaf).repetitions.add(repetition);
      }
    }
  }

  private Entries entriesOf(Leaf leaf) {
    return entries[leaf.ordinal() - node.first().ordinal()];
  }

  static void checkOptional(SchemaNode part) {
    if (!part.optional()) {
      throw new BadDataException(
          "column "
              + Slice.of(part.first().name()).quoted()
              + " has a null where Parquet requires a value; leave out the row or the column");
    }
  }
}
