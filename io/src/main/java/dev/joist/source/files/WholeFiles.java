package dev.joist.source.files;

import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.source.read.TableFile;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.SingleRowSteps;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/** Tells the files of which a table has every row from those that a condition thins out. */
public final class WholeFiles {
  private WholeFiles() {}

  /** A condition on the folders' columns alone takes all rows or none, so the first row tells. */
  public static boolean isReadWhole(Storage storage, TableFile file) throws IOException {
    if (file.data() instanceof ColumnsOnly) {
      return false;
    }
    int end = file.steps().size();
    while (end > 0 && !file.steps().get(end - 1).filters()) {
      end--;
    }
    if (end == 0) {
      return true;
    }
    List<RowStep> steps = file.steps().subList(0, end);
    if (!(steps.get(0) instanceof FolderColumns folders)) {
      return false;
    }
    BitSet varying = RowStep.needs(steps.subList(1, end), new BitSet());
    folders.constants().stream()
        .filter(constant -> constant.place() >= folders.width() || !constant.text().isEmpty())
        .forEach(constant -> varying.clear(constant.place()));
    if (!varying.isEmpty()) {
      return false;
    }
    try (RowReader rows = file.data().read(storage, new Range(0, file.data().length()))) {
      return !rows.next() || new SingleRowSteps(steps).apply(rows.row(), 0) != null;
    }
  }
}
