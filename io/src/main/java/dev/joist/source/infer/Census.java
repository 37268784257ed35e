package dev.joist.source.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some values of a column look like, as entries of a {@link Tally}. Each entry is a count or
 * the earliest value with some property, so the census of all rows is the same however they were
 * shared out among {@link CensusTaker}s.
 *
 * @param id starts the names of its entries
 */
record Census(String id, Tally tally) {
  /** Of styles and units it matters only whether there are two. */
  static final int ENOUGH = 2;

  private static final String STYLE = "style";
  private static final String UNIT = "unit";
  private static final Comparator<Tally.Example> EARLIEST =
      Comparator.comparingLong(Tally.Example::position);

  /** An id for what these words describe, which is fit for the name of a runner's counter. */
  static String idOf(Object... words) {
    return "values-" + UUID.nameUUIDFromBytes(Arrays.toString(words).getBytes(UTF_8));
  }

  private String name(Object what, Object which) {
    return id + "-" + what + "-" + which;
  }

  void addRows(ValueCategory category, long rows) {
    tally.add(name("rows", category), rows);
  }

  long rows(Predicate<ValueCategory> categories) {
    return Stream.of(ValueCategory.values())
        .filter(categories)
        .mapToLong(category -> tally.count(name("rows", category)))
        .sum();
  }

  void addExample(ValueCategory category, Tally.Example value) {
    tally.add(name("first", category), value);
  }

  Optional<Tally.Example> first(Predicate<ValueCategory> categories) {
    return Stream.of(ValueCategory.values())
        .filter(categories)
        .flatMap(category -> tally.example(name("first", category)).stream())
        .min(EARLIEST);
  }

  /** Counts spelled values that no candidate reads. */
  void addUnread(ValueCategory.Kind kind, long rows) {
    tally.add(name("unread", kind), rows);
  }

  void addUnread(ValueCategory.Kind kind, Tally.Example value) {
    tally.add(name("unread", kind), value);
  }

  long unread(ValueCategory.Kind kind) {
    return tally.count(name("unread", kind));
  }

  Optional<Tally.Example> firstUnread(ValueCategory.Kind kind) {
    return tally.example(name("unread", kind));
  }

  /** Takes a value that a candidate does not read, though another does. */
  void ruleOut(int candidate, Tally.Example value) {
    tally.add(name("not", candidate), value);
  }

  /** The first value that rules a candidate out. */
  Optional<Tally.Example> against(int candidate) {
    Optional<Tally.Example> plain =
        first(
            category ->
                category.standIn != null
                    && (Candidates.of(category.kind) >> candidate & 1) == 1
                    && tally.example(name("first", category)).isPresent()
                    && Candidates.meaning(candidate, Slice.of(category.standIn)) == null);
    return Stream.concat(plain.stream(), tally.example(name("not", candidate)).stream())
        .min(EARLIEST);
  }

  /** Those of some candidates that no value rules out. */
  long left(long candidates) {
    return Arrays.stream(Candidates.members(candidates))
        .filter(candidate -> against(candidate).isEmpty())
        .mapToLong(candidate -> 1L << candidate)
        .sum();
  }

  /** Takes two candidates, the earlier first, that give some value different meanings. */
  void addDisagreement(int one, int other) {
    tally.add(name("differ", one + "-" + other), 1);
  }

  boolean disagree(int one, int other) {
    return tally.count(name("differ", one + "-" + other)) > 0
        || (one == Candidates.POINT
            && rows(ValueCategory.THOUSANDTHS::equals) > 0
            && Candidates.meaning(other, Slice.of("1,5")) != null);
  }

  /** Takes a {@link ValueShape#styleOf style}. */
  void addStyle(ValueCategory.Kind kind, @Nullable String style, Tally.Example value) {
    if (style == null) {
      tally.add(name("unordered", kind), 1);
    } else if (!style.isEmpty()) {
      addVariant(STYLE + kind, style, value);
    }
  }

  /** Whether the untyped order may put some values of a kind in the wrong place. */
  boolean mayMisplace(ValueCategory.Kind kind) {
    return tally.count(name("unordered", kind)) > 0 || styles(kind).size() >= ENOUGH;
  }

  /** The first value of each of the first two styles. */
  List<Tally.Example> styles(ValueCategory.Kind kind) {
    return variants(STYLE + kind);
  }

  /** Takes the sign of a currency, or of percent. */
  void addUnit(String unit, Tally.Example value) {
    addVariant(UNIT, unit, value);
  }

  /** The first value of each of the first two units. */
  List<Tally.Example> units() {
    return variants(UNIT);
  }

  private void addVariant(String what, String variant, Tally.Example value) {
    if (variants(what).size() < ENOUGH) {
      String name = name(what, HexFormat.of().formatHex(variant.getBytes(UTF_8)));
      tally.add(name, 1);
      tally.add(name, value);
    }
  }

  private List<Tally.Example> variants(String what) {
    String start = name(what, "");
    return tally.counts().keySet().stream()
        .filter(name -> name.startsWith(start))
        .flatMap(name -> tally.example(name).stream())
        .sorted(EARLIEST)
        .limit(ENOUGH)
        .toList();
  }
}
