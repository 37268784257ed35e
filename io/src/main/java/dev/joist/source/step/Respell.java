package dev.joist.source.step;

import dev.joist.core.bytes.Slice;
import dev.joist.format.Respelling;
import dev.joist.format.StatedType;
import dev.joist.format.ValueSpelling;
import dev.joist.options.ReadOptions;
import dev.joist.options.TextDialect;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Turns a program's spelling of values into Joist's, in the text columns that are to get types.
 *
 * @param columns by their places, with those types
 */
public record Respell(TextDialect program, Map<Integer, Column> columns) implements RowStep {
  /** The steps for a file that is read with these options. A dataset names its own programs. */
  public static Stream<RowStep> of(Schema file, ReadOptions options, List<StatedType> types) {
    Map<TextDialect, Map<Integer, Column>> columns = new EnumMap<>(TextDialect.class);
    for (StatedType stated : types) {
      int place = file.find(stated.column()).orElse(-1);
      if (place >= 0
          && !file.columns().get(place).isTyped()
          && ValueSpelling.varies(stated.type())) {
        Column text = file.columns().get(place);
        TextDialect program = ValueSpelling.programOf(text).orElse(options.dialect());
        if (program != null) {
          columns
              .computeIfAbsent(program, first -> new HashMap<>())
              .put(place, Column.of(text.name(), stated.type()).withNulls(text.nulls()));
        }
      }
    }
    return columns.entrySet().stream().map(each -> new Respell(each.getKey(), each.getValue()));
  }

  @Override
  public BitSet needs(BitSet required) {
    return required;
  }

  @Override
  public Worker start() {
    Respelling view = Respelling.from(program, columns);
    return new RowView() {
      @Override
      protected int sourceOf(int column) {
        return columns.containsKey(column) ? -1 : column;
      }

      @Override
      public Slice value(int column) {
        return view.of(input()).value(column);
      }

      @Override
      public Slice text(int column) {
        return view.of(input()).text(column);
      }
    };
  }
}
