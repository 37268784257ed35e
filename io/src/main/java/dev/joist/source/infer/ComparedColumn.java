package dev.joist.source.infer;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.BadDataException;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.Row;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column whose values are compared with those of another table: a time of an as-of join, say.
 * With no type, they must be all numbers, all ISO dates or all times of day, on both sides.
 *
 * @param key the column; with the type {@code untyped} where the values decide
 * @param group the name that the columns which are compared share in a tally
 */
public record ComparedColumn(RowKey key, String group) implements Serializable {
  private static final List<KeyParser> KINDS =
      List.of(ValueParser.NUMBER, DateParser.iso(), KeyTypes.parse("time").orElseThrow());

  /**
   * The type that some columns are compared by: the one that is asked for, or that of the first
   * that has one, or else none.
   */
  public static KeyParser commonType(@Nullable KeyParser asked, List<RowKey.Field> fields) {
    if (asked != null) {
      return asked;
    }
    List<RowKey.Field> typed =
        fields.stream()
            .filter(field -> field.own() != null || field.column().isTyped())
            .filter(field -> field.encoding() != ValueParser.TEXT)
            .toList();
    if (typed.isEmpty()) {
      return ValueParser.UNTYPED;
    }
    if (typed.stream().anyMatch(field -> ValueParser.isDouble(field.encoding()))) {
      return ValueParser.DOUBLE;
    }
    KeyParser type = requireNonNullElse(typed.get(0).encoding(), ValueParser.TEXT);
    return type == ValueParser.INT ? ValueParser.NUMBER : type;
  }

  /** The check that all untyped values of a group are of one kind. */
  static Guesses.Check oneKind(String group) {
    return tally -> {
      List<Tally.Example> seen =
          KINDS.stream()
              .map(KeyParser::word)
              .flatMap(kind -> tally.example(group + kind).stream())
              .toList();
      if (seen.size() > 1) {
        throw new BadDataException(
            "%s and %s cannot be compared; give the column a type, or mend the values"
                .formatted(seen.get(0).text(), seen.get(1).text()));
      }
    };
  }

  /** Encodes the column for one thread. */
  public final class Encoder {
    private final RowKey.Field field = key.fields().get(0);
    private final RowKeyEncoder typed = key.encoder();
    private final Missing missing = field.column().missingAt(field.index());
    private final Tally seen = new Tally();
    private int kind = -1;

    /** Appends the field and returns true, or returns false if it is missing. */
    public boolean encode(Row row, long position, ByteSink out) {
      if (field.type() != ValueParser.UNTYPED) {
        return typed.encode(row, out);
      }
      if (missing.test(row)) {
        return false;
      }
      Slice text = row.text(field.index());
      int start = out.size();
      if (kind < 0 || !KINDS.get(kind).parse(text, out)) {
        findKind(text, position, out);
      }
      if (field.descending()) {
        KeyEncoding.invert(out, start);
      }
      return true;
    }

    private void findKind(Slice text, long position, ByteSink out) {
      String name = field.column().name();
      for (int other = 0; other < KINDS.size(); other++) {
        if (KINDS.get(other).parse(text, out)) {
          kind = other;
          seen.add(
              group + KINDS.get(kind).word(),
              new Tally.Example(position, "%s in column '%s'".formatted(text.quoted(), name)));
          return;
        }
      }
      throw new BadDataException(
          mark("column '%s' holds %s, which is no plain number, ISO date or time; give a type, such as %1$s:date(d/M/yyyy), %1$s:ip or %1$s:text, or use --null if it means no value")
              .formatted(name, text.quoted()));
    }

    public void report(Tally tally) {
      tally.addAll(seen);
    }
  }
}
