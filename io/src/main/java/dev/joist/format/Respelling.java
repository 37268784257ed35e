package dev.joist.format;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueText;
import dev.joist.options.TextDialect;
import dev.joist.schema.Column;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows rows with the text of some columns spelled anew, between Joist's way and a program's. It
 * belongs to one thread.
 */
public final class Respelling implements Row {
  private final ValueSpelling spelling;
  private final boolean reading;
  private final @Nullable Column[] columns;
  private final @Nullable Missing[] missing;
  private final ByteSink packed = new ByteSink();
  private final ByteSink text = new ByteSink();
  private Row row = column -> text.slice();

  private Respelling(TextDialect program, boolean reading, Map<Integer, Column> columns) {
    int width = columns.keySet().stream().mapToInt(place -> place + 1).max().orElse(0);
    this.spelling = ValueSpelling.of(program);
    this.reading = reading;
    this.columns = new Column[width];
    this.missing = new Missing[width];
    columns.forEach(
        (place, column) -> {
          this.columns[place] = column;
          this.missing[place] = column.missingAt(place);
        });
  }

  /** For a program's text, in which these columns, by their places, are to get their types. */
  public static Respelling from(TextDialect program, Map<Integer, Column> columns) {
    return new Respelling(program, true, columns);
  }

  /** For typed rows, of which these columns, by their places, go into a program's text. */
  public static Respelling to(TextDialect program, Map<Integer, Column> columns) {
    return new Respelling(program, false, columns);
  }

  /** Moves on to a row. */
  public Row of(Row next) {
    row = next;
    return this;
  }

  @Override
  public boolean isNull(int column) {
    return row.isNull(column);
  }

  @Override
  public Slice value(int column) {
    return reading && column < columns.length && columns[column] != null
        ? text(column)
        : row.value(column);
  }

  @Override
  public Slice text(int place) {
    Column column = place < columns.length ? columns[place] : null;
    if (column == null || requireNonNull(missing[place]).test(row)) {
      return row.text(place);
    }
    text.clear();
    try {
      if (reading) {
        packed.clear();
        spelling.parse(column.type(), row.text(place), packed);
        ValueText.write(column.type(), packed.slice(), text);
      } else {
        spelling.write(column.type(), row.value(place), text);
      }
    } catch (BadDataException e) {
      throw new BadDataException("in column '%s', %s".formatted(column.name(), e.text()), e);
    }
    return text.slice();
  }
}
