package dev.joist.differential;

import dev.joist.differential.Field.Kind;
import java.util.List;
import java.util.stream.Stream;

/**
 * A function, an aggregate or a condition, as format strings over its arguments.
 *
 * @param sql DuckDB's way to say the same
 */
record Formula(Kind result, String joist, String sql, List<Kind> arguments) {
  /** One that both engines write alike. */
  static Formula of(Kind result, String text, Kind... arguments) {
    return new Formula(result, text, text, List.of(arguments));
  }

  /** One for each of some kinds, which takes and gives that kind. */
  static Stream<Formula> each(List<Kind> kinds, String joist, String sql) {
    return kinds.stream().map(kind -> of(kind, joist, kind).inSql(sql));
  }

  Formula inSql(String other) {
    return new Formula(result, joist, other, arguments);
  }

  Formula giving(Kind other) {
    return new Formula(other, joist, sql, arguments);
  }

  /** One of those that a query has the columns for, with such columns filled in. */
  static Formula any(List<Formula> formulas, Draft draft, List<Field> fields) {
    List<Kind> present = fields.stream().map(Field::kind).toList();
    Formula chosen =
        draft.pick(formulas.stream().filter(each -> present.containsAll(each.arguments)).toList());
    Object[] names =
        chosen.arguments.stream().map(kind -> draft.field(fields, List.of(kind)).name()).toArray();
    return new Formula(
        chosen.result, chosen.joist.formatted(names), chosen.sql.formatted(names), List.of());
  }
}
