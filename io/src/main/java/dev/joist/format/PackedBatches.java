package dev.joist.format;

import dev.joist.core.batch.Batch;
import dev.joist.core.batch.RowColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gathers the packed rows of a reader into batches. */
public final class PackedBatches implements BatchReader {
  /** A reader of packed rows, none of which is bad. */
  public interface Source extends RowReader {
    /** The bytes of the current row. */
    Slice payload();

    /** What {@link #fault(long, Row, String)} will need to know of where the current row is. */
    long place();

    /** The error for a row that the reader may have left behind. */
    BadRowException fault(long place, Row row, String problem);

    @Override
    default BadRowException fault(String problem) {
      return fault(place(), row(), problem);
    }
  }

  /** A merge has many readers open at once, so each copies little. */
  private static final int MAX_BYTES = 32 << 10;

  private final Source source;
  private final Function<Slice, Row> parser;
  private final Batch batch = new Batch();
  private final Rows rows = new Rows();
  private final ByteSink copies = new ByteSink();
  private final int[] starts;
  private final long[] offsets;
  private final long[] places;
  private byte[] array = copies.array();

  /** Whether the source is at a row that the last batch had no room for. */
  private boolean ahead;

  private boolean ended;
  private long endOffset;

  public PackedBatches(Source source, int width, Function<Slice, Row> parser) {
    this.source = source;
    this.parser = parser;
    this.offsets = new long[Batch.maxRows(width)];
    this.places = new long[offsets.length];
    this.starts = new int[offsets.length + 1];
  }

  @Override
  public @Nullable Batch next() throws IOException {
    copies.clear();
    starts[0] = 0;
    int count = 0;
    while (count < offsets.length && advance()) {
      Slice payload = source.payload();
      offsets[count] = source.offset();
      places[count] = source.place();
      if (payload.length() > MAX_BYTES - copies.size()) {
        if (count == 0) {
          return uncopied(payload);
        }
        ahead = true;
        break;
      }
      copies.write(payload);
      starts[++count] = copies.size();
    }
    if (count == 0) {
      offsets[0] = endOffset;
      return null;
    }
    return batchOf(count, copies.array());
  }

  private boolean advance() throws IOException {
    if (ahead) {
      ahead = false;
    } else if (!ended && !source.next()) {
      ended = true;
      endOffset = source.offset();
    }
    return !ended;
  }

  private Batch uncopied(Slice large) {
    starts[0] = large.start();
    starts[1] = large.end();
    return batchOf(1, large.array());
  }

  private Batch batchOf(int count, byte[] bytes) {
    array = bytes;
    rows.shown = -1;
    return batch.reset(count, rows);
  }

  @Override
  public long offset(int row) {
    return offsets[row];
  }

  @Override
  public long storedPosition() throws IOException {
    return source.storedPosition();
  }

  @Override
  public BadRowException fault(int row, String problem) {
    return source.fault(places[row], rows.row(row), problem);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private final class Rows extends RowColumns {
    private final Slice payload = new Slice();
    private @Nullable Row view;
    private int shown;

    @Override
    public Row row(int row) {
      if (view == null || row != shown) {
        view = parser.apply(payload.set(array, starts[row], starts[row + 1] - starts[row]));
        shown = row;
      }
      return view;
    }
  }
}
