package dev.joist.format.parquet;

import dev.joist.Limits;
import dev.joist.core.block.Memory;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Packs the rows of a stretch a batch at a time, and a column at a time within it. Each row gets
 * room for the most that it can need, so that no pass has to measure numbers.
 */
final class RowPacker implements Closeable {
  private static final int BATCH_ROWS = 512;
  private static final int BATCH_VALUES = 1 << 18;
  private static final int PACKED_BYTES = 256 << 10;
  private static final int READ_BYTES = 4 << 20;

  private static final int LEAST_SHARE = 256;

  private final Stored stored;
  private final Spill spill = new Spill();
  private final List<LeafReader> leafReaders = new ArrayList<>();
  private final Buffers buffers = new Buffers(Buffers.Pool.READERS);
  private final ByteSink room = buffers.take();
  private final List<String> names;
  private final ColumnReader[] columns;
  private final int batch;
  private final long[] sizes;
  private final int[] starts;
  private final int[] ends;
  private byte[] packed = new byte[0];
  private long rowsLeft;
  private int loaded;
  private int packedEnd;
  private int next;

  /** Only the {@code wanted} columns are read. */
  RowPacker(Footer footer, BitSet wanted, Stored stored, Depth depth) {
    List<Shape> shapes = footer.schema().shapes();
    int leaves =
        Math.max(1, wanted.stream().map(column -> shapes.get(column).leaves().size()).sum());
    this.stored = stored;
    this.names = footer.schema().names();
    this.batch = Math.max(1, Math.min(BATCH_ROWS, BATCH_VALUES / leaves));
    this.sizes = new long[batch];
    this.starts = new int[batch];
    this.ends = new int[batch];
    this.columns = new ColumnReader[shapes.size()];
    long shared = Math.min(READ_BYTES, Memory.bufferBytes());
    LeafReader.Source source =
        new LeafReader.Source(
            stored, depth, buffers, spill, (int) Math.max(LEAST_SHARE, shared / leaves));
    Arrays.fill(columns, ColumnReader.Unread.INSTANCE);
    wanted.stream()
        .forEach(
            column -> {
              Shape shape = shapes.get(column);
              List<LeafReader> readers =
                  shape.leaves().stream()
                      .map(
                          leaf ->
                              new LeafReader(leaf, Calendar.of(footer.metadata(), leaf), source))
                      .toList();
              leafReaders.addAll(readers);
              columns[column] =
                  shape.isLeaf()
                      ? new FlatColumn(readers.get(0))
                      : new NestedColumn(shape, readers, batch);
            });
  }

  void open(Stretch stretch) throws IOException {
    long limit = stored.enter(stretch.group());
    spill.close();
    rowsLeft = stretch.rows();
    loaded = 0;
    packedEnd = 0;
    next = 0;
    for (int i = 0; i < columns.length; i++) {
      try {
        columns[i].open(stretch, limit);
      } catch (Unreadable e) {
        throw e.inColumn(names.get(i));
      }
    }
  }

  /** Points a slice at the next row of the stretch, if it has one. */
  boolean next(Slice row) throws IOException {
    if (next == packedEnd && !packMore()) {
      return false;
    }
    row.set(packed, starts[next], ends[next] - starts[next]);
    next++;
    return true;
  }

  private boolean packMore() throws IOException {
    if (next == loaded) {
      if (rowsLeft == 0) {
        return false;
      }
      load();
    }
    int size = place();
    packed = Buffers.empty(room, size);
    for (ColumnReader column : columns) {
      column.pack(next, packedEnd, packed, ends);
    }
    return true;
  }

  /**
   * Gives places to as many rows as are worth packing at once, and returns the room that they take.
   */
  private int place() {
    int fixed = columns.length * ColumnReader.FIELD_BYTES + Little.SLACK;
    int size = 0;
    int row = next;
    for (; row < loaded && size < PACKED_BYTES; row++) {
      if (sizes[row] > Limits.RECORD_BYTES) {
        throw Unreadable.pastLimit("a row", Limits.RECORD_BYTES);
      }
      starts[row] = size;
      ends[row] = size;
      size += fixed + (int) sizes[row];
    }
    packedEnd = row;
    return size;
  }

  private void load() throws IOException {
    int rows = (int) Math.min(batch, rowsLeft);
    int column = 0;
    try {
      for (; column < columns.length; column++) {
        rows = Math.min(rows, columns[column].available());
      }
      Arrays.fill(sizes, 0, rows, 0);
      for (column = 0; column < columns.length; column++) {
        columns[column].load(rows, sizes);
      }
    } catch (Unreadable e) {
      throw e.inColumn(names.get(column));
    }
    rowsLeft -= rows;
    loaded = rows;
    next = 0;
  }

  @Override
  public void close() throws IOException {
    leafReaders.forEach(LeafReader::close);
    buffers.release();
    try (stored) {
      spill.close();
    }
  }
}
