package dev.joist.relational;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table in memory, and what a merge does to it. A row is a map, in which the empty string is a
 * missing value. A change lacks the columns that its map has no entry for.
 */
final class TableModel {
  static final List<String> KEY = List.of("id", "part");
  static final String FROM = "since";
  static final String TO = "until";

  final List<String> columns;

  /** The current row of each key, with only the values that are not missing. */
  final Map<List<String>, Map<String, String>> rows = new LinkedHashMap<>();

  /** The earlier versions, if the table is a history. */
  final List<Map<String, String>> closed = new ArrayList<>();

  /** What the merge that made this table has done, by the names in a report. */
  final Map<String, Integer> counts =
      new HashMap<>(Map.of("inserted", 0, "updated", 0, "deleted", 0, "stale", 0));

  TableModel(List<String> columns) {
    this.columns = columns;
  }

  static List<String> keyOf(Map<String, String> row) {
    return KEY.stream().map(column -> row.getOrDefault(column, "")).toList();
  }

  boolean isHistory() {
    return columns.contains(FROM);
  }

  void put(Map<String, String> row) {
    rows.put(keyOf(row), changed(Map.of(), row));
  }

  /** The table, of these columns, after some changes that keep or erase what they lack. */
  TableModel merged(List<Map<String, String>> changes, List<String> after, boolean keep) {
    TableModel next = new TableModel(after);
    next.rows.putAll(rows);
    next.closed.addAll(closed);
    List<Map<String, String>> fresh = new ArrayList<>(changes);
    fresh.removeIf(this::isStale);
    fresh.sort(Comparator.comparing(TableModel::seq));
    next.counts.put("stale", changes.size() - fresh.size());
    if (isHistory()) {
      fresh.stream()
          .collect(
              Collectors.groupingBy(
                  change -> List.of(keyOf(change), seq(change)),
                  LinkedHashMap::new,
                  Collectors.toList()))
          .values()
          .forEach(tied -> next.addVersion(tied, keep));
    } else {
      fresh.forEach(change -> next.apply(change, keep));
      fresh.stream()
          .map(TableModel::keyOf)
          .distinct()
          .forEach(key -> next.count(rows.get(key), next.rows.get(key)));
    }
    return next;
  }

  private boolean isStale(Map<String, String> change) {
    Stream<Map<String, String>> own =
        stored().stream().filter(row -> keyOf(row).equals(keyOf(change)));
    return isHistory()
        ? own.anyMatch(row -> seq(change) <= Integer.parseInt(row.getOrDefault(TO, row.get(FROM))))
        : own.anyMatch(row -> seq(change) < seq(row));
  }

  private void addVersion(List<Map<String, String>> tied, boolean keep) {
    List<String> key = keyOf(tied.get(0));
    String time = tied.get(0).get("seq");
    Map<String, String> before = rows.get(key);
    tied.forEach(change -> apply(change, keep));
    Map<String, String> after = rows.get(key);
    if (before != null
        && after != null
        && changed(after, Map.of(FROM, before.get(FROM))).equals(before)) {
      rows.put(key, before);
      return;
    }
    count(before, after);
    if (before != null) {
      closed.add(changed(before, Map.of(TO, time)));
    }
    if (after != null) {
      after.put(FROM, time);
    }
  }

  private static int seq(Map<String, String> row) {
    return Integer.parseInt(row.get("seq"));
  }

  private void apply(Map<String, String> change, boolean keep) {
    Map<String, String> old = rows.remove(keyOf(change));
    if (!change.get("op").equals("D")) {
      rows.put(keyOf(change), changed(keep && old != null ? old : Map.of(), change));
    }
  }

  private Map<String, String> changed(Map<String, String> row, Map<String, String> change) {
    Map<String, String> next = new HashMap<>(row);
    next.putAll(change);
    next.keySet().retainAll(columns);
    next.values().removeIf(String::isEmpty);
    return next;
  }

  private void count(@Nullable Map<String, String> before, @Nullable Map<String, String> after) {
    if (before != null || after != null) {
      counts.merge(
          before == null ? "inserted" : after != null ? "updated" : "deleted", 1, Integer::sum);
    }
  }

  /** All that is stored. */
  List<Map<String, String>> stored() {
    return Stream.concat(closed.stream(), rows.values().stream()).toList();
  }
}
