package dev.joist.source.files;

import dev.joist.core.expression.Expression;
import dev.joist.schema.Schema;
import dev.joist.source.infer.Condition;
import dev.joist.source.infer.Guesses;
import dev.joist.source.read.BlockFile;
import dev.joist.source.step.KeepRows;
import dev.joist.source.step.RowStep;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A condition that a later step will put to every row. Where partition folders give all of its
 * columns, the folders that fail it need not be opened. Two are equal if they have the same text
 * and test the same columns.
 */
public final class FolderCondition {
  /** Makes the step that keeps the rows which pass. */
  @FunctionalInterface
  private interface Binder {
    RowStep bind(Schema schema, Guesses guesses) throws IOException;
  }

  private final String text;
  private final List<String> written;
  private final List<String> columns;
  private final Binder binder;

  private FolderCondition(String text, List<String> written, List<String> columns, Binder binder) {
    this.text = text;
    this.written = written;
    this.columns = columns;
    this.binder = binder;
  }

  public static FolderCondition of(Condition condition) {
    List<String> column = List.of(condition.column().column());
    return new FolderCondition(
        condition.describe(),
        column,
        column,
        (schema, guesses) -> guesses.filter(BlockFile.table(schema), List.of(condition)));
  }

  public static FolderCondition of(Expression condition) {
    return new FolderCondition(
        condition.toString(),
        condition.columns(),
        condition.columns(),
        (schema, guesses) -> KeepRows.of(schema, condition));
  }

  /** One for each of an expression's conjuncts. */
  public static List<FolderCondition> allOf(Expression condition) {
    return condition.conjuncts().stream().map(FolderCondition::of).toList();
  }

  /** As it was written. */
  public String text() {
    return text;
  }

  /** The names of the columns that it tests. */
  public List<String> columns() {
    return columns;
  }

  /** This condition for a table in which its columns have these names. */
  public FolderCondition onColumns(List<String> names) {
    return new FolderCondition(text, written, names, binder);
  }

  /** The step for rows of the folders' columns, which must {@linkplain #isDecidedBy decide it}. */
  RowStep bind(Schema folders, Guesses guesses) throws IOException {
    List<String> tested = normal(columns);
    Schema asWritten =
        folders.withColumns(
            folders.columns().stream()
                .map(
                    column -> {
                      int place = tested.indexOf(Schema.normal(column.name()));
                      return column.named(place < 0 ? "" : written.get(place));
                    })
                .toList());
    return binder.bind(asWritten, guesses);
  }

  /** Whether it may refer to a column of this name. */
  public boolean uses(String column) {
    return normal(columns).contains(Schema.normal(column));
  }

  /** Whether it refers to these columns, and to no others. */
  public boolean isDecidedBy(List<String> names) {
    return !columns.isEmpty() && normal(names).containsAll(normal(columns));
  }

  private static List<String> normal(List<String> names) {
    return names.stream().map(Schema::normal).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FolderCondition condition
        && text.equals(condition.text)
        && normal(columns).equals(normal(condition.columns));
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }
}
