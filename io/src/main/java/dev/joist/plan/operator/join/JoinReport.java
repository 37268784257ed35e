package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.BadDataException;
import dev.joist.Quantities;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinCounts;
import dev.joist.core.key.ValueParser;
import dev.joist.engine.Counters;
import dev.joist.plan.physical.Planning;
import dev.joist.source.read.Reading;
import dev.joist.source.sample.ValuePreview;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What the summary says of a pass: the rows without a partner, and likely causes of them. */
final class JoinReport {
  private static final int GLANCED_ROWS = 20_000;

  private static final List<ValueParser> LOOSER =
      List.of(ValueParser.INT, ValueParser.NUMBER, ValueParser.TRIMMED, ValueParser.NOCASE);

  private final Planning planning;
  private final List<Side> sides;
  private final Counters counters;

  JoinReport(Planning planning, List<Side> sides, Counters counters) {
    this.planning = planning;
    this.sides = sides;
    this.counters = counters;
  }

  /** The matches are those of each side after the first. */
  void write(List<List<Match>> matches, BiConsumer<String, String> lines) {
    for (int input = 0; input < sides.size(); input++) {
      lines.accept(
          "input",
          String.format(
              Locale.ROOT,
              "%s: %s, %,d unmatched, %,d with a missing key",
              sides.get(input).name(),
              Quantities.count(rows(input), "row"),
              unmatched(input),
              counters.get(JoinCounts.missing(input))));
    }

    for (int input = 1; input < sides.size(); input++) {
      if (unmatched(0) > 0 && unmatched(input) > 0) {
        compareSpellings(input, matches.get(input - 1));
      }
    }
  }

  /** Notes the keys of an input and the first that would match if they were not read as text. */
  void compareSpellings(int input, List<Match> matches) {
    for (int place = 0; place < matches.size(); place++) {
      if (sides.get(0).key().fields().get(place).encoding() == ValueParser.TEXT) {
        compareSpellings(input, place, matches.get(place));
      }
    }
  }

  private long rows(int input) {
    return counters.get(Reading.rowsIn(sides.get(input).source().number()));
  }

  private long unmatched(int input) {
    return counters.get(JoinCounts.unmatched(input));
  }

  /** None if the input cannot be read any more, as when the job's output has replaced it. */
  private List<String> values(int input, int place) {
    Side side = sides.get(input);
    try {
      return new ValuePreview(planning.storage(), side.table())
          .many(side.key().fields().get(place).index(), GLANCED_ROWS);
    } catch (IOException | BadDataException e) {
      // The output is published by now, and a hint is no reason to report a failure.
      return List.of();
    }
  }

  private void compareSpellings(int input, int place, Match match) {
    List<String> left = values(0, place);
    List<String> right = values(input, place);
    Set<String> exact = Set.copyOf(right);
    List<String> alone = left.stream().filter(value -> !exact.contains(value)).toList();
    if (alone.isEmpty() || right.isEmpty()) {
      return;
    }
    // Types that all values fit come first; there is always one, since any text can be trimmed.
    List<ValueParser> types =
        LOOSER.stream()
            .sorted(Comparator.comparing(type -> misfit(type, left, right).isPresent()))
            .toList();
    for (ValueParser type : types) {
      Map<String, String> loose = new HashMap<>();
      right.forEach(value -> encode(type, value).ifPresent(key -> loose.putIfAbsent(key, value)));
      for (String value : alone) {
        Optional<String> twin = encode(type, value).map(loose::get);
        if (twin.isPresent()) {
          note(input, value, twin.get(), advice(match, type, left, right));
          return;
        }
      }
    }
  }

  private static String advice(
      Match match, ValueParser type, List<String> left, List<String> right) {
    return mark("they would match with --on ")
        + match.withType(type.word())
        + misfit(type, left, right)
            .map(value -> mark(", and --null for values such as ") + Slice.of(value).quoted())
            .orElse("");
  }

  private static Optional<String> misfit(ValueParser type, List<String> left, List<String> right) {
    return Stream.concat(left.stream(), right.stream())
        .filter(value -> encode(type, value).isEmpty())
        .findFirst();
  }

  private void note(int input, String left, String right, String advice) {
    planning.note(
        "%s has keys such as %s, and %s such as %s: %s"
            .formatted(
                sides.get(0).name(),
                Slice.of(left).quoted(),
                sides.get(input).name(),
                Slice.of(right).quoted(),
                advice));
  }

  private static Optional<String> encode(ValueParser type, String value) {
    ByteSink out = new ByteSink();
    return type.parse(Slice.of(value), out)
        ? Optional.of(new String(out.array(), 0, out.size(), ISO_8859_1))
        : Optional.empty();
  }
}
