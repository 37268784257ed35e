package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of an expression as it was written, before anything is known of its columns. */
sealed interface Syntax extends Serializable {
  /** Where the part is in the text. */
  Span span();

  default List<Syntax> arguments() {
    return List.of();
  }

  /** The characters from {@code start} up to {@code end} of a whole expression. */
  record Span(String source, int start, int end) implements Serializable {
    private static final int CONTEXT = 50;

    /** All of a text. */
    static Span of(String source) {
      return new Span(source, 0, source.length());
    }

    String text() {
      return source.substring(start, end);
    }

    UsageException mistake(@Nullable String problem) {
      int from = Math.max(0, start - CONTEXT);
      int to = Math.min(source.length(), start + CONTEXT);
      String shown =
          (from > 0 ? "..." : "")
              + source.substring(from, to).replaceAll("[\\p{Cc}\\p{Zl}]", " ")
              + (to < source.length() ? "..." : "");
      return new UsageException(
          "at character "
              + (source.codePointCount(0, start) + 1)
              + " of `"
              + shown
              + "`: "
              + problem);
    }
  }

  /** Words joined by dots: a column, perhaps followed by members of structs. */
  record Name(List<String> words, Span span) implements Syntax {
    /** How many of the words name the column: as many as can, or all if none can. */
    int columnWords(Predicate<String> isColumn) {
      for (int count = words.size(); count > 0; count--) {
        if (isColumn.test(first(count))) {
          return count;
        }
      }
      return words.size();
    }

    String first(int count) {
      return String.join(".", words.subList(0, count));
    }
  }

  /** A constant as its text. Quoted text and NULL are strings. */
  record Literal(ColumnType type, @Nullable String text, Span span) implements Syntax {}

  /** A function or an operator, by its name in {@link Functions}. */
  record Call(String name, List<Syntax> arguments, Span span) implements Syntax {}

  /**
   * A column, read as a key, against constant keys. It is null if the value is missing.
   *
   * @param keys one for an operator that orders, and otherwise any number
   */
  record KeyComparison(
      Name column, KeyForm form, Comparison.Operator operator, List<byte[]> keys, Span span)
      implements Syntax {
    @Override
    public List<Syntax> arguments() {
      return List.of(column);
    }
  }

  /** A change of type. */
  record Cast(Syntax operand, ColumnType type, Casts.Misfit misfit, Span span) implements Syntax {
    @Override
    public List<Syntax> arguments() {
      return List.of(operand);
    }
  }
}
