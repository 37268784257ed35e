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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Turns a program's spelling of values into Joist's, in the text columns that are to get types.
 *
 * @param columns by their places, with those types
 */
public record Respell(TextDialect program, Map<Integer, Column> columns) implements RowStep {
  /** The step for a file that is read with these options, if it needs one. */
  public static Optional<RowStep> of(Schema file, ReadOptions options, List<StatedType> types) {
    TextDialect program = options.dialect();
    if (program == null) {
      return Optional.empty();
    }
    Map<Integer, Column> columns = new HashMap<>();
    for (StatedType stated : types) {
      int place = file.find(stated.column()).orElse(-1);
      if (place >= 0
          && !file.columns().get(place).isTyped()
          && ValueSpelling.varies(stated.type())) {
        Column text = file.columns().get(place);
        columns.put(place, Column.of(text.name(), stated.type()).withNulls(text.nulls()));
      }
    }
    return columns.isEmpty() ? Optional.empty() : Optional.of(new Respell(program, columns));
  }

  @Override
  public BitSet needs(BitSet wanted) {
    return wanted;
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
