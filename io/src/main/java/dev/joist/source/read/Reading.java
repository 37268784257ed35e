package dev.joist.source.read;

import dev.joist.storage.Storage;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one input of a job is read as records.
 *
 * @param input its number in the plan, from 0, under which it is counted
 * @param step the named step that is blamed for a row which cannot be read
 */
public record Reading(
    Storage storage, int input, RowKeyer.Factory keyers, BadRows badRows, @Nullable String step)
    implements Serializable {
  /** How the names of all counters of rows begin. */
  public static final String ROWS = "rows-";

  /** How the counters of bad rows that were set aside begin. */
  public static final String REJECTED = "rows-rejected-";

  /** The counter of an input's rows that became records. */
  public static String rowsIn(int input) {
    return "rows-in-" + (input + 1);
  }

  /** The counter of an input's rows that a condition left out. */
  public static String filtered(int input) {
    return "rows-filtered-" + (input + 1);
  }

  /**
   * The counter of the rows that an input's lists gave beyond one each. The others include them.
   */
  public static String gained(int input) {
    return "rows-gained-" + (input + 1);
  }

  /** The counter of an input's bad rows that were set aside. */
  public static String rejected(int input) {
    return REJECTED + (input + 1);
  }

  /** The counter of an input's rows that a filter made at run time let the reader pass over. */
  public static String skipped(int input) {
    return "rows-skipped-" + (input + 1);
  }

  /**
   * The counter of the splits that such a filter kept from being opened, whose rows nobody knows.
   */
  public static String unopened(int input) {
    return "splits-skipped-" + (input + 1);
  }

  /** The counter of an input's empty rows that were passed over. */
  public static String empty(int input) {
    return "rows-empty-" + (input + 1);
  }

  public Reading(Storage storage, int input, RowKeyer.Factory keyers, BadRows badRows) {
    this(storage, input, keyers, badRows, null);
  }

  public TableScan scan(List<Split> splits) {
    TableScan scan =
        new TableScan(this, splits, split -> split.file().data().read(storage, split.range()));
    // Bad rows that are to be set aside must all be seen.
    return badRows.equals(BadRows.FAIL) ? scan.skipping() : scan;
  }

  public Reading with(BadRows policy) {
    return new Reading(storage, input, keyers, policy, step);
  }
}
