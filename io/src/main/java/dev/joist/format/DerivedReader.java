package dev.joist.format;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.row.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A reader that shows each row of another in a new form. */
public abstract class DerivedReader extends ForwardingReader {
  private @Nullable Row row;

  protected DerivedReader(RowReader source) {
    super(source);
  }

  /**
   * The new form of a row.
   *
   * @throws BadDataException if it has none; the message is only the problem
   */
  protected abstract Row derive(Row original);

  @Override
  public final boolean next() throws IOException {
    if (!source.next()) {
      return false;
    }
    try {
      row = derive(source.row());
    } catch (BadDataException e) {
      throw source.fault(e.text());
    }
    return true;
  }

  @Override
  public final Row row() {
    return requireNonNull(row);
  }
}
