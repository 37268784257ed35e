package dev.joist.plan.logical;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Expression;
import dev.joist.core.expression.Formula;
import dev.joist.core.row.Row;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.SchemaScope;
import dev.joist.source.files.FolderCondition;
import dev.joist.source.step.KeepRows;
import dev.joist.source.step.RowStep;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of the conditions that AND joins, with the place of each column that it names. It keeps its
 * meaning when a rule moves it to rows that have those columns elsewhere, or under other names.
 *
 * @param test null for a condition that only rules out partition folders, since a step that no rule
 *     may move tests the rows
 * @param folders the condition as it was written, for partition folders
 * @param places for each name in it, the place of the column
 * @param option the one that a summary gives as the cause
 * @param isLenient whether a row on which it fails passes, since the original is applied later
 * @param step the named step that its errors blame
 */
public record Conjunct(
    @Nullable Expression test,
    FolderCondition folders,
    Map<String, Integer> places,
    String option,
    boolean isLenient,
    @Nullable String step) {
  private static final Slice NOTHING = new Slice();

  private static final Row NULLS =
      new Row() {
        @Override
        public Slice text(int column) {
          return NOTHING;
        }

        @Override
        public boolean isNull(int column) {
          return true;
        }
      };

  /** The conjuncts of an expression, on rows of a schema. A mistake in it is refused. */
  public static List<Conjunct> allOf(Expression condition, Schema schema, String option) {
    return condition.conjuncts().stream()
        .map(part -> of(part, FolderCondition.of(part), schema, option))
        .toList();
  }

  /** An expression that stands for a condition which was written otherwise. */
  public static Conjunct of(
      Expression test, FolderCondition written, Schema schema, String option) {
    KeepRows.of(schema, test);
    List<String> names = test.columns(name -> schema.find(name).isPresent());
    return new Conjunct(test, written, placesOf(names, schema), option, false, null);
  }

  /** A condition that leaves no row out, but may save the opening of partition folders. */
  public static Conjunct forFoldersOnly(FolderCondition written, Schema schema) {
    return new Conjunct(null, written, placesOf(written.columns(), schema), "", false, null);
  }

  private static Map<String, Integer> placesOf(List<String> names, Schema schema) {
    return names.stream().collect(Collectors.toMap(name -> name, schema::indexOf));
  }

  /** The places of the columns that it reads. */
  public BitSet columns() {
    BitSet columns = new BitSet();
    places.values().forEach(columns::set);
    return columns;
  }

  /** Whether some row can make it throw. */
  public boolean canFail(Schema schema) {
    return test != null && !isLenient && bind(test, schema).canFail();
  }

  /** Whether it is true of a row whose columns are all null. */
  public boolean holdsForNulls(Schema schema) {
    return onNulls(schema).orElse(false);
  }

  /** Whether it leaves out a row whose columns are all null. */
  public boolean rejectsNulls(Schema schema) {
    return !onNulls(schema).orElse(true);
  }

  private Optional<Boolean> onNulls(Schema schema) {
    try {
      return Optional.ofNullable(test).map(each -> bind(each, schema).evaluator().holds(NULLS));
    } catch (BadDataException e) {
      return Optional.empty();
    }
  }

  /** A copy that keeps the rows on which it fails. */
  public Conjunct lenient() {
    return new Conjunct(test, folders, places, option, true, step);
  }

  Conjunct inStep(String name) {
    return new Conjunct(test, folders, places, option, isLenient, step == null ? name : step);
  }

  /** This condition on a node's rows as one on an input's, if its columns all come from there. */
  public Optional<Conjunct> below(Node node, int input) {
    return moved(
        node.schema(),
        column -> node.operation().sourceOf(input, column),
        node.inputs().get(input).schema());
  }

  /** The reverse of {@link #below}. */
  public Optional<Conjunct> above(Node node, int input) {
    return moved(
        node.inputs().get(input).schema(),
        source ->
            node.schema().all().stream()
                .filter(column -> node.operation().sourceOf(input, column) == source)
                .findFirst()
                .orElse(-1),
        node.schema());
  }

  /**
   * This condition on other rows. Empty if it reads no column, or one that has no place there or is
   * read otherwise.
   */
  public Optional<Conjunct> moved(Schema from, IntUnaryOperator placeOf, Schema to) {
    Map<String, Integer> moved = new HashMap<>();
    for (Map.Entry<String, Integer> column : places.entrySet()) {
      int place = placeOf.applyAsInt(column.getValue());
      if (place < 0 || !reading(from, column.getValue()).equals(reading(to, place))) {
        return Optional.empty();
      }
      moved.put(column.getKey(), place);
    }
    return moved.isEmpty()
        ? Optional.empty()
        : Optional.of(new Conjunct(test, folders, moved, option, isLenient, step));
  }

  /** All that an expression knows of a column. */
  private static List<Object> reading(Schema schema, int place) {
    Column column = schema.columns().get(place);
    return List.of(
        column.type(), column.hasNull(), column.nulls(), RowKey.mayHoldTimes(schema, column));
  }

  /** This condition for the partition folders of a table that has the schema. */
  public FolderCondition forFolders(Schema schema) {
    return folders.onColumns(
        folders.columns().stream()
            .map(name -> places.containsKey(name) ? nameIn(schema, name) : name)
            .toList());
  }

  private String nameIn(Schema schema, String written) {
    return schema.columns().get(requireNonNull(places.get(written))).name();
  }

  Optional<RowStep> rowStep(Schema schema) {
    return Optional.ofNullable(test)
        .map(each -> new KeepRows(bind(each, schema), schema.types(), option, isLenient, step));
  }

  private Formula bind(Expression condition, Schema schema) {
    return condition.bindCondition(new SchemaScope(schema, places));
  }

  static String describe(List<Conjunct> conjuncts, Schema schema) {
    return conjuncts.stream().map(each -> each.describe(schema)).collect(joining("; "));
  }

  private String describe(Schema schema) {
    List<String> remarks =
        places.keySet().stream()
            .filter(name -> !Schema.normal(name).equals(Schema.normal(nameIn(schema, name))))
            .sorted()
            .map(name -> name + " is " + nameIn(schema, name))
            .collect(Collectors.toCollection(ArrayList::new));
    if (test == null) {
      remarks.add("folders only");
    } else if (isLenient) {
      remarks.add("or fails");
    }
    return folders.text().replaceAll("\\s+", " ")
        + (remarks.isEmpty() ? "" : " (" + String.join(", ", remarks) + ")");
  }
}
