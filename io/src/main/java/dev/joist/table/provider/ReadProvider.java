package dev.joist.table.provider;

import dev.joist.options.ReadOptions;
import dev.joist.table.Table;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#read} for other languages. */
public final class ReadProvider extends TableProvider {
  private static final Field PATH = Fields.text("path", "a file, a folder, a glob or a dataset");
  private static final Field FORMAT =
      Fields.text("format", "the format, such as csv; by default the files tell");
  private static final Field DELIMITER =
      Fields.text("delimiter", "the character between the fields of a line");
  private static final Field HEADER =
      Fields.flag("header", "whether the first line names the columns");
  private static final Field COLUMNS =
      Fields.text("columns", "names for the columns of text with no header, as in a,b");
  private static final Field TYPES =
      Fields.text(
          "types", "types for columns of text, as in amount:long,day:date; others are strings");
  private static final Field NULLS =
      Fields.texts("nulls", "values that mean missing, each as TEXT or COLUMN=TEXT");
  private static final Field FILTER =
      Fields.text("filter", "a SQL expression that is true of the rows to keep");

  public ReadProvider() {
    super(
        "read",
        "Reads files or a dataset as rows.",
        List.of(),
        List.of(PATH, FORMAT, DELIMITER, HEADER, COLUMNS, TYPES, NULLS, FILTER));
  }

  @Override
  Table table(ProviderCall call) {
    ReadOptions options =
        ReadOptions.DEFAULT
            .withFormat(call.text(FORMAT).orElse(null))
            .withDelimiter(call.text(DELIMITER).map(text -> character(text, call)).orElse(null))
            .withHeader(call.flag(HEADER).orElse(null))
            .withTypes(call.text(TYPES).stream().toList())
            .withNulls(call.texts(NULLS));
    Table table =
        Table.read(
            call.text(COLUMNS).map(options::withColumnList).orElse(options), call.required(PATH));
    return call.text(FILTER).map(table::filter).orElse(table);
  }

  private static char character(String text, ProviderCall call) {
    if (text.length() != 1) {
      throw call.refusal("takes one character as its 'delimiter', not '" + text + "'");
    }
    return text.charAt(0);
  }
}
