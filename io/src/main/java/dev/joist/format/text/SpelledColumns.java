package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Respelling;
import dev.joist.format.ValueSpelling;
import dev.joist.options.TextDialect;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of an output that a program spells in its own way.
 *
 * @param columns by their places in the rows that are written
 */
public record SpelledColumns(@Nullable TextDialect program, Map<Integer, Column> columns)
    implements Serializable {
  /** Refuses a type that the program's text has no place for. */
  public static SpelledColumns of(@Nullable TextDialect program, Projection projection) {
    Map<Integer, Column> columns = new HashMap<>();
    for (int i = 0; program != null && i < projection.columns().size(); i++) {
      Column column = projection.columns().get(i);
      if (!ValueSpelling.of(program).holds(column.type())) {
        throw new UsageException(
            mark("column '%s' is of the type %s, which --output-dialect %s cannot hold; write it as hex or JSON with --types %s:string")
                .formatted(
                    column.name(),
                    column.type(),
                    program.name().toLowerCase(Locale.ROOT),
                    column.name()));
      }
      if (ValueSpelling.varies(column.type())) {
        columns.put(projection.sources().get(i), column);
      }
    }
    return new SpelledColumns(program, columns);
  }

  /** The columns as they are written, each with the program whose spelling its values then have. */
  public List<Column> marked(List<Column> written, Projection projection) {
    List<Column> marked = new ArrayList<>();
    for (int i = 0; i < written.size(); i++) {
      Column given = projection.columns().get(i);
      boolean isSpelled = !given.isTyped() || ValueSpelling.varies(given.type());
      TextDialect speller = ValueSpelling.programOf(given).orElse(isSpelled ? program : null);
      marked.add(speller == null ? written.get(i) : ValueSpelling.marked(written.get(i), speller));
    }
    return marked;
  }

  /** Whether the written rows can still be searched by a key. */
  public boolean keep(RowKey key) {
    return program == null
        || key.fields().stream()
            .allMatch(field -> ValueSpelling.of(program).keepsOrder(field.column().type()));
  }

  /** An encoder that hands rows to another with these columns spelled. */
  public RowEncoder before(RowEncoder encoder) {
    if (program == null || columns.isEmpty()) {
      return encoder;
    }
    Respelling view = Respelling.to(program, columns);
    return row -> encoder.encode(view.of(row));
  }
}
