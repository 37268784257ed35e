package dev.joist.differential;

import static java.util.stream.Collectors.joining;

import dev.joist.differential.Field.Kind;
import java.util.List;

/** A sort key, as Joist writes it. Missing values come last in both engines and directions. */
record Order(String key) {
  static Order any(Draft draft, List<Field> fields) {
    return new Order(
        draft.fields(fields, Kind.EXACT, 1, 2).stream()
            .map(field -> field.name() + (draft.oneIn(3) ? ":desc" : ""))
            .collect(joining(",")));
  }

  String sql() {
    return key.replace(":", " ");
  }
}
