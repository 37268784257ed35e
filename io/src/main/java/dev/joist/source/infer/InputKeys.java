package dev.joist.source.infer;

import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.RowStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives the keys of one input of a job their types, by what each key is for. Ask for every key
 * first, and then read {@link #table()}, whose steps gather the evidence that the commit checks.
 */
public final class InputKeys {
  private final Guesses guesses;
  private final Spellings spellings;
  private final Set<String> watched = new HashSet<>();
  private FileTable table;
  private List<RowStep> watches = List.of();

  InputKeys(Guesses guesses, Spellings spellings, FileTable table) {
    this.guesses = guesses;
    this.spellings = spellings;
    this.table = table;
  }

  /** The table for the job to read. */
  public FileTable table() {
    return table;
  }

  /** The last steps of a join's side, whose evidence is checked against the other sides'. */
  public List<RowStep> watches() {
    return watches;
  }

  /** A key to sort or group by, in the direction that each field has. */
  public RowKey forSorting(RowKey key) throws IOException {
    return typed(key, InputKeys::isOpenToOrder, RowKey.Field::descending);
  }

  /** A key to rank by from either end, as for a minimum or a maximum. */
  public RowKey forRanking(RowKey key) throws IOException {
    return typed(key, InputKeys::isOpenToOrder, field -> true);
  }

  /** A key to add up or to hash into buckets. Strings that hold times stay strings. */
  public RowKey forValues(RowKey key) throws IOException {
    return typed(key, Spellings::isOpen, RowKey.Field::descending);
  }

  /**
   * The key of each side of a join.
   *
   * @param untyped for each place in the key, whether the call gives it no type
   * @param name tells this join's counts from those of others
   */
  public static List<RowKey> forJoining(
      List<InputKeys> sides, List<RowKey> keys, List<Boolean> untyped, String name)
      throws IOException {
    TextKeys text = new TextKeys(sides.get(0).guesses, name, untyped, true);
    List<RowKey> typed = new ArrayList<>();
    for (InputKeys side : sides) {
      RowKey key = side.forMatching(keys.get(typed.size()));
      Set<RowStep> before = new HashSet<>(side.table.allSteps());
      side.table = text.watching(side.table, key);
      side.watches = side.table.allSteps().stream().filter(step -> !before.contains(step)).toList();
      typed.add(key);
    }
    return typed;
  }

  /**
   * A column to compare, as {@code type}, with the other columns of its {@code group}. If that is
   * no type, the job checks that all their values are of one kind.
   */
  public ComparedColumn forComparing(RowKey.Field field, KeyParser type, String group)
      throws IOException {
    RowKey key = new RowKey(List.of(field.withType(type)), null);
    if (type != ValueParser.UNTYPED) {
      return new ComparedColumn(forMatching(key), group);
    }
    guesses.check(ComparedColumn.oneKind(group));
    return new ComparedColumn(key, group);
  }

  /** Untyped values match by their text, however they are spelled. */
  private RowKey forMatching(RowKey key) throws IOException {
    return typed(
        key, field -> Spellings.isOpen(field) && !field.isUntyped(), RowKey.Field::descending);
  }

  private static boolean isOpenToOrder(RowKey.Field field) {
    return Spellings.isOpen(field) || field.mayBeTimes();
  }

  /**
   * The key with a guessed type for each open field. A word for null sorts last, just as a missing
   * value does, and so is refused only where the greatest value comes first.
   */
  private RowKey typed(
      RowKey key, Predicate<RowKey.Field> isOpen, Predicate<RowKey.Field> greatestFirst)
      throws IOException {
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field field : key.fields()) {
      if (!isOpen.test(field)) {
        fields.add(field);
        continue;
      }
      Spellings.Guess guess = spellings.guess(field, null);
      if (watched.add(guess.check().id())) {
        table = Spellings.withCensus(table, guess.step());
      }
      if (greatestFirst.test(field)) {
        spellings.refuseNullWords(guess.check());
      }
      fields.add(guess.check().adopted());
    }
    return new RowKey(fields, key.writable());
  }

  /**
   * Watches the keys by which a merge or a diff pairs rows, for numbers in forms that cannot match.
   *
   * @param keys that of each side
   * @param asText for each place in the key, whether it is text to which the call gives no type
   */
  public static void watch(
      List<InputKeys> sides, List<RowKey> keys, List<Boolean> asText, String name) {
    TextKeys text = new TextKeys(sides.get(0).guesses, name, asText, false);
    for (int i = 0; i < sides.size(); i++) {
      InputKeys side = sides.get(i);
      side.table = text.watching(side.table, keys.get(i));
    }
  }
}
