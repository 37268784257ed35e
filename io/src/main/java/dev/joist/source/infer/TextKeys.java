package dev.joist.source.infer;

import dev.joist.BadDataException;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import java.util.ArrayList;
import java.util.List;

/**
 * Watches the keys of one join, merge or diff that are matched as text, and fails the job where
 * that is surely not what was meant: words for null would join each other, or {@code 1.0} would
 * miss {@code 1}.
 */
final class TextKeys {
  private final Guesses guesses;
  private final String name;
  private final List<Boolean> untyped;
  private final boolean isJoin;
  private final List<Watched> watched = new ArrayList<>();

  private record Watched(int place, String table, KeyWatch watch) {}

  /**
   * @param name tells this join's counts from those of others
   * @param untyped for each place in the key, whether the call gives it no type
   * @param isJoin if not, missing keys are equal, so that words for null do no harm
   */
  TextKeys(Guesses guesses, String name, List<Boolean> untyped, boolean isJoin) {
    this.isJoin = isJoin;
    this.guesses = guesses;
    this.name = name;
    this.untyped = untyped;
  }

  /** One more side of the join, with the steps that watch its key. */
  FileTable watching(FileTable side, RowKey key) {
    FileTable table = side;
    for (int place = 0; place < key.fields().size(); place++) {
      RowKey.Field field = key.fields().get(place);
      if (isJoin
          ? field.encoding() == ValueParser.TEXT || field.type() == ValueParser.NOCASE
          : untyped.get(place)) {
        KeyWatch watch = new KeyWatch(name + "key-" + watched.size() + "-", field);
        Watched next = new Watched(place, side.schema().name(), watch);
        watched.stream()
            .filter(earlier -> earlier.place() == next.place())
            .forEach(earlier -> compare(earlier, next));
        watched.add(next);
        table = table.through(watch, table.schema());
      }
    }
    return table;
  }

  private void compare(Watched one, Watched other) {
    if (isJoin) {
      guesses.check(noSharedNullWord(one.watch(), other.watch()));
    }
    if (untyped.get(one.place())) {
      guesses.check(
          oneFormOfNumbers(
              isJoin ? "--on" : "--key", one.table(), one.watch(), other.table(), other.watch()));
    }
  }

  private static Guesses.Check noSharedNullWord(KeyWatch one, KeyWatch other) {
    return tally -> {
      for (String word : one.nullWords(tally)) {
        if (other.nullWords(tally).contains(word)) {
          throw new BadDataException(
              "more than one input has %s in its key '%s', and those rows join each other; if it means no value, say %s, or else match it as text with the type :trimmed"
                  .formatted(Slice.of(word).quoted(), other.column(), NullWords.option(word)));
        }
      }
    };
  }

  private static Guesses.Check oneFormOfNumbers(
      String option, String table, KeyWatch one, String otherTable, KeyWatch other) {
    return tally -> {
      Tally.Example first = one.wholeNumber(tally).orElse(null);
      Tally.Example second = other.wholeNumber(tally).orElse(null);
      if (first != null
          && second != null
          && first.text().contains(".") != second.text().contains(".")) {
        String pair =
            KeyColumn.of(one.column())
                + (one.column().equals(other.column()) ? "" : "=" + KeyColumn.of(other.column()));
        throw new BadDataException(
            "%s has keys such as '%s', and %s such as '%s', so none can match as text; say %s %s:number to match them by value, or else %6$s:text"
                .formatted(table, first.text(), otherTable, second.text(), option, pair));
      }
    };
  }
}
