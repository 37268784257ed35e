package dev.joist.schema;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ValueKeys;
import java.util.Optional;

/**
 * Encodes the bare values of a key's field, in ascending order, so that a file's statistics can be
 * compared with keys.
 */
public final class OrderedValues {
  private final ValueKeys.Writer writer;

  private OrderedValues(ValueKeys.Writer writer) {
    this.writer = writer;
  }

  /** Empty unless every value has a key, and the keys are in the order of the column's type. */
  public static Optional<OrderedValues> of(RowKey.Field field) {
    Column column = field.column();
    KeyParser parser = field.type();
    if (parser == null
        || column.stored() != null
        || !column.nulls().isEmpty()
        || !column.hasNull()) {
      return Optional.empty();
    }
    ValueKeys.Writer writer =
        column.type() == ColumnType.Plain.STRING && parser == ValueParser.TEXT
            ? KeyEncoding::bytes
            : ValueKeys.shortcut(column.type(), parser);
    return Optional.ofNullable(writer).map(OrderedValues::new);
  }

  /** The ascending field for a value that is not null. */
  public ByteSink encode(Slice value) {
    ByteSink out = new ByteSink();
    writer.write(value, out);
    return out;
  }
}
