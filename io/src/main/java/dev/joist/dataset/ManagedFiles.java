package dev.joist.dataset;

import dev.joist.BadDataException;
import dev.joist.format.Needs;
import dev.joist.format.managed.ManagedFile;
import dev.joist.source.read.FileTable;
import dev.joist.storage.Parallel;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts and checks the files of one snapshot of an Iceberg or Delta table. */
public final class ManagedFiles {
  private ManagedFiles() {}

  static List<ManagedFile> of(FileTable table) {
    return table.files().stream()
        .map(file -> (ManagedFile) file.data())
        .filter(file -> file.length() > 0)
        .toList();
  }

  /** Only a file with deletes, or whose table has not counted it, is read. */
  static long liveRows(Storage storage, ManagedFile file) throws IOException {
    return file.facts().deletes().isEmpty() && file.facts().rows() >= 0
        ? file.facts().rows()
        : Verifier.countRows(storage, file.narrowed(new Needs(new BitSet(), List.of())));
  }

  private record Checked(long rows, @Nullable String problem) {}

  /** Reads every file, and goes on after one that is damaged or missing. */
  public static Findings verify(Storage storage, FileTable table) throws IOException {
    List<Checked> files = Parallel.map(of(table), file -> check(storage, file));
    return new Findings(
        files.size(),
        files.stream().mapToLong(Checked::rows).sum(),
        files.stream().map(Checked::problem).filter(Objects::nonNull).toList(),
        List.of());
  }

  private static Checked check(Storage storage, ManagedFile file) {
    String name = Storage.display(file.path());
    try {
      long rows = Verifier.countRows(storage, file);
      long said = file.facts().rows();
      boolean agrees = said < 0 || (file.facts().deletes().isEmpty() ? rows == said : rows <= said);
      return new Checked(
          rows,
          agrees ? null : "%s has %,d rows, but its table says %,d".formatted(name, rows, said));
    } catch (BadDataException e) {
      return new Checked(0, e.text());
    } catch (IOException e) {
      return new Checked(0, name + " cannot be read: " + e.getMessage());
    }
  }
}
