package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Works out what separates the fields of a file, when neither the call nor the file says. */
final class DelimiterChoice {
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|', '\1');

  private DelimiterChoice() {}

  /** The best reading: the {@code usual} one, which the file's name suggests, or a rival. */
  static Interpretation choose(Interpretation usual, Window window, TextOptions options) {
    List<Interpretation> all = new ArrayList<>(List.of(usual));
    // A delimiter that is nowhere in the text could only give one column.
    boolean onlyThosePresent = usual.beatsOneColumn();
    for (char delimiter : DELIMITERS) {
      String mark = String.valueOf(delimiter);
      if (delimiter != usual.dialect().delimiter()
          && !mark.equals(options.given().quote())
          && !mark.equals(options.given().escape())
          && (!onlyThosePresent || window.holds((byte) delimiter))) {
        all.add(new Interpretation(window, options.dialect(delimiter), options));
      }
    }
    long most = all.stream().mapToLong(Interpretation::agreement).max().orElseThrow();
    List<Interpretation> agreeing =
        all.stream().filter(reading -> reading.agreement() == most).toList();
    boolean usualAgrees = usual.agreement() == most;
    // Tabs are rare in text, and commas common: a .tsv is what it says, unless the call disagrees.
    if (agreeing.size() == 1 || (usualAgrees && usual.dialect().delimiter() == '\t')) {
      return agreeing.get(0);
    }
    List<Interpretation> tables = agreeing.stream().filter(Interpretation::isTable).toList();
    if (tables.isEmpty()) {
      // A ragged table is still a table: its rows should be refused, not read as one column.
      return usual.width() > 1
          ? agreeing.get(0)
          : prefer(agreeing, Interpretation::isRaggedTable).get(0);
    }
    int top = tables.stream().mapToInt(reading -> reading.header().start()).min().orElseThrow();
    tables = prefer(tables, reading -> reading.header().start() == top);
    tables = prefer(tables, Interpretation::isFlawlessTable);
    Interpretation best = tables.get(0);
    for (Interpretation rival : tables.subList(1, tables.size())) {
      if (best != usual || (most == 0 && rivals(rival, usual))) {
        throw ambiguous(window, best, rival);
      }
    }
    if (best != usual && most == 0 && best.couldBeOneColumn()) {
      throw ambiguous(window, usual, best);
    }
    return best;
  }

  private static boolean rivals(Interpretation rival, Interpretation usual) {
    return rival.width() >= usual.width() || rival.hasDecimalCommas();
  }

  private static List<Interpretation> prefer(
      List<Interpretation> readings, Predicate<Interpretation> better) {
    List<Interpretation> preferred = readings.stream().filter(better).toList();
    return preferred.isEmpty() ? readings : preferred;
  }

  private static BadDataException ambiguous(
      Window window, Interpretation one, Interpretation other) {
    return new BadDataException(
        mark("%s: cannot tell whether %s or %s separate the fields; say which with --delimiter")
            .formatted(window.file, one.dialect().words(), other.dialect().words()));
  }
}
