package dev.joist.core.expression;

import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.core.row.Row;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** How a column is read where it is compared as a key is, under a type such as {@code nocase}. */
public interface KeyForm extends Serializable {
  /** A reader of the column at this place, for one thread. */
  Reader reader(int column);

  /** Turns values into keys. For a bad row it throws a {@link dev.joist.BadDataException}. */
  interface Reader {
    KeyOrder order();

    /** The key, valid until the next call; null if the value is missing. */
    @Nullable Slice read(Row row);

    /** Hears that the row just read equals none of the constants, and throws if that is a guess. */
    void unmatched(Row row);
  }
}
