package dev.joist.core.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueText;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Named, typed columns, and rows of them made from text. */
record TestTable(List<String> names, List<ColumnType> types) implements Scope {
  /** Of a struct's members, such as {@code a:int,b:untyped}. */
  static TestTable of(String columns) {
    ColumnType.Struct struct = (ColumnType.Struct) ColumnTypes.parse("struct<" + columns + ">");
    return new TestTable(struct.names(), struct.types());
  }

  TestTable untyped() {
    return new TestTable(names, Collections.nCopies(names.size(), Plain.UNTYPED));
  }

  @Override
  public int indexOf(String name) {
    if (!has(name)) {
      throw new UsageException("no column '" + name + "'");
    }
    return names.indexOf(name);
  }

  @Override
  public boolean has(String name) {
    return names.contains(name);
  }

  @Override
  public ColumnType type(int column) {
    return types.get(column);
  }

  @Override
  public Missing missing(int column) {
    return new Missing.OnlyNull(column);
  }

  /** An empty text is null. As a reader may, the row overwrites each view with the next. */
  Row row(String... texts) {
    ByteSink packed = new ByteSink();
    for (int i = 0; i < texts.length; i++) {
      ByteSink value = new ByteSink();
      if (texts[i].isEmpty()) {
        Packed.writeNull(packed);
      } else {
        assertThat(
                Conversion.of(Plain.UNTYPED, types.get(i))
                    .converter()
                    .convert(Slice.of(texts[i]), value))
            .as(texts[i])
            .isTrue();
        Packed.writeField(value.slice(), packed);
      }
    }
    PackedRow row = new PackedRow(types).set(packed.slice());
    ByteSink view = new ByteSink();
    return new Row() {
      @Override
      public Slice text(int column) {
        return row.text(column);
      }

      @Override
      public boolean isNull(int column) {
        return row.isNull(column);
      }

      @Override
      public Slice value(int column) {
        view.clear();
        view.write(row.value(column));
        return view.slice();
      }
    };
  }

  static String text(ColumnType type, @Nullable Slice value) {
    if (value == null) {
      return "NULL";
    }
    ByteSink out = new ByteSink();
    ValueText.write(type, value, out);
    return out.slice().toString();
  }
}
