package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.BadRowException;
import dev.joist.format.Range;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowReader;
import dev.joist.storage.Storage;
import java.io.IOException;

/**
 * Separators at the end of every line make no columns, unless some row has a value after them. A
 * job guesses from the first rows. Any other reader, which cannot start again, looks at all first.
 */
final class UnnamedColumns {
  /** Some file has such a value below its head, so each must be settled before a job reads it. */
  enum Lesson implements PlanAgainException.Lesson {
    SETTLE_FIRST
  }

  private UnnamedColumns() {}

  /** The file with the columns that this request may rely on. */
  static TextFile settle(Storage storage, TextFile file, ReadRequest request) throws IOException {
    boolean guesses =
        request.purpose() == ReadRequest.Purpose.JOB
            && !request.lessons().contains(Lesson.SETTLE_FIRST);
    return file.head().unnamed() > 0 && !guesses && hasValue(storage, file)
        ? file.withUnnamedColumns()
        : file;
  }

  private static boolean hasValue(Storage storage, TextFile file) throws IOException {
    try (RowReader rows = file.read(storage, new Range(0, file.length()))) {
      for (boolean more = true; more; ) {
        more = skipRow(rows);
      }
      return false;
    } catch (BadDataException e) {
      // Damage is left for the real read to report.
      return e instanceof PlanAgainException again && again.lesson() == Lesson.SETTLE_FIRST;
    }
  }

  private static boolean skipRow(RowReader rows) throws IOException {
    try {
      return rows.next();
    } catch (BadRowException e) {
      return true;
    }
  }

  /** Given a row that does not fit the named columns, fails if it fits the whole header. */
  static void refuseValue(Head head, FieldRow row, String file) {
    int named = head.columns().size();
    if (row.isWellQuoted() && row.fields > named && row.fields <= named + head.unnamed()) {
      throw new PlanAgainException(
          file
              + mark(
                  " has values in a last column that has no name; name all columns with --header --columns"),
          Lesson.SETTLE_FIRST);
    }
  }
}
