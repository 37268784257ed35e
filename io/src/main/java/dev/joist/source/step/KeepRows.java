package dev.joist.source.step;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.BatchFilter;
import dev.joist.core.expression.Comparison;
import dev.joist.core.expression.Expression;
import dev.joist.core.expression.Formula;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.format.Needs;
import dev.joist.schema.Schema;
import dev.joist.schema.SchemaScope;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the rows for which a formula is true.
 *
 * @param option the one of {@link #OPTIONS} that a summary gives as the cause
 * @param isLenient whether a row for which the formula fails is kept
 * @param step the named step that is blamed for such a row otherwise
 */
public record KeepRows(
    Formula condition,
    List<ColumnType> types,
    String option,
    boolean isLenient,
    @Nullable String step)
    implements RowStep {
  public static final String WHERE = "--where";
  public static final String FILTER = "--filter";
  public static final String HAVING = "--having";
  public static final String UNNEST = "--unnest";
  public static final List<String> OPTIONS = List.of(WHERE, UNNEST, FILTER, HAVING);

  public static KeepRows of(Schema schema, Expression condition) {
    return of(schema, condition, FILTER);
  }

  public static KeepRows of(Schema schema, Expression condition, String option) {
    return new KeepRows(
        condition.bindCondition(new SchemaScope(schema)), schema.types(), option, false, null);
  }

  /** The name of the count of the rows that an option has left out. */
  public static String leftOutBy(String option) {
    return "rows-left-out" + option;
  }

  @Override
  public Worker start() {
    BatchFilter filter = condition.filter();
    Predicate<BadDataException> ifBad = this::keepsBadRow;
    return new Worker() {
      private long leftOut;

      @Override
      public void apply(Batch batch) {
        int before = batch.selection().count() + batch.failureCount();
        filter.apply(batch, ifBad);
        leftOut += before - batch.selection().count() - batch.failureCount();
      }

      @Override
      public void report(Tally tally) {
        tally.add(leftOutBy(option), leftOut);
      }
    };
  }

  private boolean keepsBadRow(BadDataException failure) {
    if (isLenient) {
      return true;
    }
    throw failure.blame(step);
  }

  @Override
  public BitSet needs(BitSet required) {
    BitSet needed = (BitSet) required.clone();
    IntStream.of(condition.columns()).forEach(needed::set);
    return needed;
  }

  @Override
  public boolean filters() {
    return true;
  }

  @Override
  public List<Needs.Bound> bounds() {
    return condition.comparisons().stream()
        .filter(
            each ->
                !ColumnType.isFloating(types.get(each.column()))
                    && types.get(each.column()) != ColumnType.Plain.NUMBER)
        .<Needs.Bound>map(each -> new Compared(each, types.get(each.column())))
        .toList();
  }

  private record Compared(Comparison comparison, ColumnType type) implements Needs.Bound {
    @Override
    public int column() {
      return comparison.column();
    }

    @Override
    public boolean mayHold(Slice least, Slice most) {
      return comparison.constants().stream()
          .map(Slice::of)
          .anyMatch(
              constant -> {
                int low = compare(least, constant);
                int high = compare(most, constant);
                return comparison.operator().holds(low)
                    || comparison.operator().holds(high)
                    || (low < 0 && high > 0 && comparison.operator().holds(0));
              });
    }

    @Override
    public @Nullable List<Slice> values() {
      Comparison.Operator operator = comparison.operator();
      return operator == Comparison.Operator.EQUAL || operator == Comparison.Operator.IN
          ? comparison.constants().stream().map(Slice::of).toList()
          : null;
    }

    private int compare(Slice one, Slice other) {
      return ColumnType.isText(type) || type == ColumnType.Plain.BYTES
          ? one.compare(other)
          : Packed.getBig(one).compareTo(Packed.getBig(other));
    }
  }
}
