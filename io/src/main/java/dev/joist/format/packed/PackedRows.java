package dev.joist.format.packed;

import static java.util.Objects.requireNonNull;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Splicing;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import dev.joist.writable.SequenceRow;
import dev.joist.writable.WritableRow;
import java.util.List;
import java.util.function.Function;

/** Rows as {@link Packed} fields. The columns of a SequenceFile's own records stay serialized. */
public enum PackedRows implements Splicing {
  /** Each column is its value, and a Writable its text. */
  INSTANCE;

  @Override
  public RowEncoder pieces(Schema source, int[] columns) {
    return PackedRow.encoder(columns);
  }

  @Override
  public byte[] separator() {
    return new byte[0];
  }

  @Override
  public byte[] absent() {
    return new byte[1];
  }

  /** A column that has a Writable must have been packed by {@link #records}. */
  @Override
  public Function<Slice, Row> parser(List<Column> columns) {
    PackedRow fields = new PackedRow(columns.stream().map(Column::type).toList());
    if (columns.isEmpty() || columns.get(0).stored() == null) {
      return fields::set;
    }
    SequenceRow record =
        new SequenceRow(
            requireNonNull(columns.get(0).stored()), requireNonNull(columns.get(1).stored()));
    Slice key = new Slice();
    return payload -> {
      Slice view = fields.set(payload).value(0);
      return record.set(key.set(view.array(), view.start(), view.length()), fields.value(1));
    };
  }

  /** Packs a key and a value as they are serialized. */
  public static RowEncoder records() {
    ByteSink out = new ByteSink();
    return row -> {
      out.clear();
      Packed.writeField(((WritableRow) row).serialized(0), out);
      Packed.writeField(((WritableRow) row).serialized(1), out);
      return out.slice();
    };
  }
}
