package dev.joist.differential;

import static java.util.stream.Collectors.joining;

import dev.joist.table.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The same rows as a table of Joist's and as a named query in SQL. The latter has a further column,
 * {@code pos}, that gives their order.
 *
 * @param ordered whether Joist promises that order
 * @param storedKey the column by which it is a sorted or bucketed dataset, if it is one
 */
record Query(
    String name, Table table, List<Field> fields, boolean ordered, @Nullable Field storedKey) {
  static String names(List<Field> fields) {
    return fields.stream().map(Field::name).collect(joining(","));
  }

  String names() {
    return names(fields);
  }

  List<Field> with(List<Field> more) {
    return Stream.concat(fields.stream(), more.stream()).toList();
  }

  List<Field> without(List<Field> some) {
    return fields.stream().filter(field -> !some.contains(field)).toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
