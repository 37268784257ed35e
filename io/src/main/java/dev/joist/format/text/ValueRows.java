package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.format.Dialect;
import dev.joist.options.ReadOptions;
import java.util.Set;

/** Reads rows that another program stored one to a value, where a line break ends nothing. */
public final class ValueRows {
  private final Dialect dialect;
  private final int columns;
  private final boolean ragged;
  private final FieldRow row;
  private final RowMender mender;
  private final BareRow bare;

  /** A reader of rows with so many columns. It fills short ones if the options say so. */
  public ValueRows(Dialect dialect, int columns, ReadOptions options) {
    this.dialect = dialect;
    this.columns = columns;
    this.ragged = options.ragged();
    this.row = FieldRow.of(dialect, columns);
    this.mender =
        new RowMender(dialect, columns, ragged ? Set.of(RowMender.Leniency.SHORT_ROWS) : Set.of());
    this.bare = new BareRow();
  }

  /** The number of fields in a value. */
  public static int width(Dialect dialect, Slice value) {
    FieldRow line = FieldRow.of(dialect, 0);
    int width = 1;
    for (int at = value.start(); at <= value.end(); at = line.end + 1) {
      line.scan(value.array(), at, value.end());
      width += line.fields - 1;
    }
    return width;
  }

  /** The row, which is valid until the next call and while the value's bytes are. */
  public Row parse(Slice value) {
    row.scan(value.array(), value.start(), value.end());
    if (row.end < value.end()) {
      return bare.split(value);
    }
    Row proper = row.fits() ? row : mender.mend(row);
    if (proper == null) {
      throw new BadDataException(requireNonNull(row.problem()));
    }
    return proper;
  }

  /**
   * A row with a line break in a value, which Hive writes as it is. The scanners would stop there.
   */
  private final class BareRow implements Row {
    private final int[] bounds = new int[columns + 1];
    private final byte[] nullWord = requireNonNullElse(dialect.nullWord(), "").getBytes(UTF_8);
    private final Slice view = new Slice();
    private byte[] array = new byte[0];
    private int fields;

    Row split(Slice value) {
      fields = width(dialect, value);
      if (dialect.hasQuotes()
          || dialect.hasEscapes()
          || fields > columns
          || (fields < columns && !ragged)) {
        throw new BadDataException(
            value.quoted()
                + " is not one row of "
                + columns
                + mark(" fields; check --delimiter and --ragged"));
      }
      array = value.array();
      bounds[0] = value.start() - 1;
      for (int at = value.start(), field = 0; at < value.end(); at++) {
        if (array[at] == dialect.delimiter()) {
          bounds[++field] = at;
        }
      }
      bounds[fields] = value.end();
      return this;
    }

    private Slice raw(int column) {
      return view.set(array, bounds[column] + 1, bounds[column + 1] - bounds[column] - 1);
    }

    @Override
    public boolean isNull(int column) {
      return column >= fields || raw(column).contentEquals(nullWord);
    }

    @Override
    public Slice text(int column) {
      return isNull(column) ? view.set(array, 0, 0) : raw(column);
    }
  }
}
