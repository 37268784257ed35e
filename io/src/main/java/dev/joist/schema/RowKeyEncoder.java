package dev.joist.schema;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyReader;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.Row;
import dev.joist.writable.WritableType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes the {@link RowKey} of rows. It belongs to one thread. */
public final class RowKeyEncoder {
  private final RowKey key;
  private final FieldEncoder[] fields;
  private final @Nullable WritableType writable;
  private final ByteSink encoded = new ByteSink();
  private final ByteSink text = new ByteSink();
  private final ByteSink serialized = new ByteSink();
  private final KeyReader reader = new KeyReader();
  private final boolean loneText;
  private boolean complete;

  RowKeyEncoder(RowKey key) {
    this.key = key;
    this.writable = key.writable();
    this.fields = key.fields().stream().map(FieldEncoder::new).toArray(FieldEncoder[]::new);
    this.loneText =
        fields.length == 1
            && key.fields().get(0).encoding() == ValueParser.TEXT
            && !key.fields().get(0).descending();
  }

  /**
   * Appends the row's key, and says whether none of its fields is missing.
   *
   * @throws BadDataException if a value does not fit its type; the message names no file
   */
  public boolean encode(Row row, ByteSink out) {
    if (writable == null) {
      return encodeFields(row, out);
    }
    writable.toKey(serialize(row), out);
    return complete;
  }

  /** As {@link #encode}, but it appends nothing at all if a field is missing. */
  public void encodeIfComplete(Row row, ByteSink out) {
    int start = out.size();
    encoded.clear();
    if (!encodeFields(row, writable == null ? out : encoded)) {
      out.setSize(start);
    } else if (writable != null) {
      writable.toKey(serializeEncoded(), out);
    }
  }

  private boolean encodeFields(Row row, ByteSink out) {
    boolean all = true;
    for (FieldEncoder field : fields) {
      all &= field.encode(row, out);
    }
    return all;
  }

  /** The row's key as the serialized Writable that {@link RowKey#writable} names. */
  public Slice serialize(Row row) {
    encoded.clear();
    complete = encodeFields(row, encoded);
    return serializeEncoded();
  }

  private Slice serializeEncoded() {
    WritableType type = requireNonNull(writable);
    Slice value = joined();
    serialized.clear();
    if (!type.fromText(value, serialized)) {
      throw notA(type, value);
    }
    return serialized.slice();
  }

  private Slice joined() {
    reader.reset(encoded.slice());
    if (loneText && reader.atBytes()) {
      return reader.readBytes();
    }
    text.clear();
    key.join(encoded.slice(), text);
    return text.slice();
  }

  /**
   * Appends the key, or the start of the key, that has these values in its first fields. For a key
   * that is one Text, the start is its text up to and with the next comma, with no end mark.
   *
   * @throws BadDataException if a value does not fit its type
   */
  public void encodeValues(List<Slice> values, ByteSink out) {
    encoded.clear();
    for (int i = 0; i < values.size(); i++) {
      fields[i].encodeText(values.get(i), writable == null ? out : encoded);
    }
    if (writable != null) {
      writable.toKey(serializeEncoded(), out);
      if (values.size() < fields.length) {
        out.setSize(out.size() - 1);
        out.write(',');
      }
    }
  }

  static BadDataException notA(WritableType type, Slice value) {
    return new BadDataException(
        value.length() == 0
            ? mark("the key is missing, which a %s cannot say; use --where to leave such rows out, or --key-class Text")
                .formatted(type.className())
            : "the key " + value.quoted() + " does not fit " + type.className());
  }
}
