package dev.joist.relational;

import static dev.joist.relational.Rows.pick;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Values of each type of key, and the order that the manual gives them. */
enum KeyType {
  UNTYPED(
      "",
      List.of(
          "-5", "0", "3", "9", "10", "200", "2.5", "-0.25", "apple", "Zebra", "é", "a b", "a,b"),
      Comparator.<String, BigDecimal>comparing(
              text -> text.matches("[-.\\d]+") ? new BigDecimal(text) : null,
              Comparator.nullsLast(Comparator.naturalOrder()))
          .thenComparing(KeyType::compareBytes)),
  TEXT(
      ":text",
      List.of(
          "10",
          "9",
          "a",
          "a ",
          "ab",
          "B",
          "a\nb",
          "\"",
          "\u0001",
          "\uFF21",
          "\uD83D\uDE00",
          "a".repeat(40),
          "a".repeat(41)),
      KeyType::compareBytes),
  INT(
      ":int",
      List.of(
          "7",
          "007",
          "+7",
          "-7",
          "0",
          "-0",
          "100",
          "9223372036854775808",
          "9223372036854775809",
          "-99999999999999999999"),
      Comparator.comparing(BigDecimal::new)),
  NUMBER(
      ":number",
      List.of(
          "1.5",
          "1.50",
          "1e3",
          "1000",
          "-1e-3",
          "-0.01",
          "0",
          "0.1",
          "0.10000000000000000001",
          "-12"),
      Comparator.comparing(BigDecimal::new)),
  DATE(
      ":date",
      List.of(
          "2021-03-04",
          "1969-12-31",
          "2021-03-04T00:00:01",
          "2021-03-04T23:59:59",
          "0900-01-01",
          "2021-12-01"),
      KeyType::compareBytes);

  /** A column of a key. */
  record Field(String name, int index, KeyType type, boolean descending) {
    static Field random(Random random, String name, int index) {
      return new Field(name, index, pick(random, List.of(KeyType.values())), random.nextBoolean());
    }

    String value(Random random) {
      return random.nextInt(8) == 0 ? "" : pick(random, type.examples);
    }

    String typed() {
      return name + type.suffix;
    }

    Comparator<List<String>> ascending() {
      return by(type.order);
    }

    Comparator<List<String>> order() {
      return by(descending ? type.order.reversed() : type.order);
    }

    private Comparator<List<String>> by(Comparator<String> values) {
      return Comparator.comparing(
          row -> row.get(index).isEmpty() ? null : row.get(index), Comparator.nullsLast(values));
    }

    @Override
    public String toString() {
      return typed() + (descending ? ":desc" : "");
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
  private final List<String> examples;

  @SuppressWarnings("ImmutableEnumChecker") // The comparators have no state.
  private final Comparator<String> order;

  private final String suffix;

  KeyType(String suffix, List<String> examples, Comparator<String> order) {
    this.suffix = suffix;
    this.examples = examples;
    this.order = order;
  }

  private static int compareBytes(String one, String other) {
    return Arrays.compareUnsigned(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }

  /** The runs of rows that are equal in an order, each with its rows as they came. */
  static Collection<List<List<String>>> groups(Rows table, Comparator<List<String>> order) {
    Map<List<String>, List<List<String>>> groups = new TreeMap<>(order);
    table.rows().forEach(row -> groups.computeIfAbsent(row, unused -> new ArrayList<>()).add(row));
    return groups.values();
  }
}
