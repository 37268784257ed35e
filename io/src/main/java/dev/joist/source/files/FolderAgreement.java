package dev.joist.source.files;

import dev.joist.format.DataFile;
import dev.joist.format.Needs;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.source.read.TableFile;
import dev.joist.source.step.SingleRowSteps;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** The check that a file agrees with the partition folders that it is in. */
public final class FolderAgreement {
  private FolderAgreement() {}

  /**
   * Reads the file only if it has a column of its folders too.
   *
   * @throws BadDataException at the first value that does not fit, or row that disagrees
   */
  public static void check(Storage storage, TableFile file) throws IOException {
    if (file.steps().isEmpty() || !(file.steps().get(0) instanceof FolderColumns folders)) {
      return;
    }
    SingleRowSteps check = new SingleRowSteps(List.of(folders));
    BitSet shared = folders.needs(new BitSet());
    if (shared.isEmpty()) {
      return;
    }
    DataFile data = file.data().narrowed(new Needs(shared, List.of()));
    try (RowReader rows = data.read(storage, new Range(0, data.length()))) {
      while (rows.next()) {
        check.apply(rows.row(), rows.offset());
      }
    }
  }
}
