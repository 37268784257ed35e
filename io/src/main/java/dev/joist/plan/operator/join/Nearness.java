package dev.joist.plan.operator.join;

import dev.joist.UsageException;
import dev.joist.core.operator.AsOfOrder;
import dev.joist.plan.operator.Distance;
import dev.joist.schema.KeyColumn;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a join by order matches a left value: with the nearest right one, or with ranges that hold
 * it.
 */
public sealed interface Nearness {
  /** The left column, perhaps with the type that all are compared by. */
  KeyColumn left();

  /** The right columns: one, or a range's two ends. */
  List<KeyColumn> right();

  /**
   * The nearest right row.
   *
   * @param tolerance null for any distance
   */
  record AsOf(KeyColumn left, AsOfOrder order, KeyColumn nearest, @Nullable Distance tolerance)
      implements Nearness {
    private static final Pattern FORM =
        Pattern.compile("(?s)((?:\"[^\"]*\"|[^<>=\"])+)(>=|>|<=|<)((?:\"[^\"]*\"|[^<>=\"])+)");

    /** Parses {@code LEFT >= RIGHT}. */
    public static AsOf parse(String text, @Nullable String tolerance) {
      Matcher form = FORM.matcher(text);
      if (!form.matches()) {
        throw new UsageException(
            "--asof '"
                + text
                + "' is not LEFT >= RIGHT, with a column of each input and one of >=, >, <= and <");
      }
      AsOfOrder order =
          switch (form.group(2)) {
            case ">=" -> AsOfOrder.GREATER_OR_EQUAL;
            case ">" -> AsOfOrder.GREATER;
            case "<=" -> AsOfOrder.LESS_OR_EQUAL;
            default -> AsOfOrder.LESS;
          };
      return new AsOf(
          column(form.group(1)),
          order,
          column(form.group(3)),
          tolerance == null ? null : Distance.parse("--tolerance", tolerance));
    }

    @Override
    public List<KeyColumn> right() {
      return List.of(nearest);
    }
  }

  /** Every right row whose range, with both its ends, holds the value. */
  record Within(KeyColumn left, List<KeyColumn> right) implements Nearness {
    private static final Pattern FORM =
        Pattern.compile("(?is)(.+?)\\s+between\\s+(.+?)\\s+and\\s+(.+)");

    /** Parses {@code VALUE between LOW and HIGH}. */
    public static Within parse(String text) {
      Matcher form = FORM.matcher(text);
      if (!form.matches()) {
        throw new UsageException(
            "--range '"
                + text
                + "' is not VALUE between LOW and HIGH, with a column of the first input and two of the second");
      }
      return new Within(
          column(form.group(1)), List.of(column(form.group(2)), column(form.group(3))));
    }
  }

  private static KeyColumn column(String text) {
    KeyColumn column = KeyColumn.parse(text);
    if (column.descending()) {
      throw new UsageException("a join has no use for :desc in '" + text.strip() + "'");
    }
    return column;
  }
}
