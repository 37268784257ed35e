package dev.joist.source.files;

import dev.joist.core.text.CommaLists;
import dev.joist.options.ReadOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/**
 * One {@code --null}.
 *
 * @param column empty for all columns
 */
public record NullOption(String column, String text) {
  public static NullOption parse(String option) {
    int equals = option.indexOf('=');
    return new NullOption(
        CommaLists.unquote(option.substring(0, Math.max(0, equals))), option.substring(equals + 1));
  }

  /** The schema with this value counted as missing, if it has the column. */
  Schema applyTo(Schema schema) {
    List<Column> columns = new ArrayList<>(schema.columns());
    if (column.isEmpty()) {
      columns.replaceAll(each -> each.withNulls(List.of(text)));
    } else {
      schema.find(column).ifPresent(i -> columns.set(i, columns.get(i).withNulls(List.of(text))));
    }
    return schema.withColumns(columns);
  }

  /** The schema with all the markers of an input. */
  static Schema applyAll(ReadOptions options, Schema schema) {
    Schema marked = schema;
    for (String marker : options.nulls()) {
      marked = parse(marker).applyTo(marked);
    }
    return marked;
  }
}
