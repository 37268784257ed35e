package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.format.Evolution;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.writable.WritableType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the key columns of all sides of a pass types under which their values can be equal. */
final class KeyMatcher {
  private KeyMatcher() {}

  /**
   * The key of each side of a pass.
   *
   * @param matches for each side after the first; all with the same left columns and types
   */
  static List<RowKey> keys(List<Schema> tables, List<List<Match>> matches) {
    List<List<RowKey.Field>> fields = new ArrayList<>();
    for (int side = 0; side < tables.size(); side++) {
      boolean left = side == 0;
      List<KeyColumn> columns =
          matches.get(Math.max(0, side - 1)).stream()
              .map(match -> new KeyColumn(left ? match.left() : match.right(), match.type(), false))
              .toList();
      fields.add(new ArrayList<>(RowKey.of(tables.get(side), columns).fields()));
    }
    for (int place = 0; place < matches.get(0).size(); place++) {
      if (matches.get(0).get(place).type() == null) {
        agree(tables, fields, place, matches.get(0).get(place));
      }
    }
    return fields.stream().map(key -> new RowKey(key, null)).toList();
  }

  /**
   * With no type, Writables and typed columns keep their own. Text takes theirs, or else is matched
   * as it is.
   */
  private static void agree(
      List<Schema> tables, List<List<RowKey.Field>> fields, int place, Match match) {
    List<RowKey.Field> all = fields.stream().map(key -> key.get(place)).toList();
    int first =
        IntStream.range(0, all.size())
            .filter(side -> hasType(all.get(side)))
            .findFirst()
            .orElse(-1);
    KeyParser type = first < 0 ? ValueParser.TEXT : all.get(first).encoding();
    if (type == ValueParser.INT
        && all.stream()
            .anyMatch(field -> hasType(field) && field.encoding() == ValueParser.NUMBER)) {
      type = ValueParser.NUMBER;
    }
    if (type == ValueParser.DOUBLE
        && all.stream().anyMatch(field -> field.encoding() == ValueParser.SIGNED_DOUBLE)) {
      // A Writable keeps Hadoop's two zeros, so the other sides must tell them apart too.
      type = ValueParser.SIGNED_DOUBLE;
    }
    for (int side = 0; side < all.size(); side++) {
      RowKey.Field field = all.get(side);
      if (hasType(field) ? !agree(field, all.get(first)) : type == null) {
        throw new UsageException(
            mark("the keys cannot match: %s has %s and %s has %s; give a type for both, as in --on %s")
                .formatted(
                    tables.get(first).name(),
                    describe(all.get(first)),
                    tables.get(side).name(),
                    describe(field),
                    match.withType(advice(all.get(first), field))));
      }
      if (first >= 0) {
        Evolution.checkSameMeaning(all.get(first).column(), field.column());
      }
      if (field.own() == null) {
        fields.get(side).set(place, field.withType(type));
      }
    }
  }

  private static boolean hasType(RowKey.Field field) {
    return field.own() != null || field.column().isTyped();
  }

  private static boolean agree(RowKey.Field one, RowKey.Field other) {
    KeyParser first = one.encoding();
    KeyParser second = other.encoding();
    if (first == null || second == null) {
      return first == null && second == null && describe(one).equals(describe(other));
    }
    return first.word().equals(second.word()) || (isExactNumber(first) && isExactNumber(second));
  }

  private static boolean isExactNumber(@Nullable KeyParser type) {
    return type == ValueParser.INT || type == ValueParser.NUMBER;
  }

  private static String advice(RowKey.Field one, RowKey.Field other) {
    return ValueParser.isDouble(one.encoding()) || ValueParser.isDouble(other.encoding())
        ? "double"
        : one.encoding() == ValueParser.INT ? "int" : "text";
  }

  private static String describe(RowKey.Field field) {
    WritableType own = field.own();
    return own != null
        ? own.className()
        : field.column().isTyped() ? field.column().type().toString() : "text";
  }
}
