package dev.joist.iceberg;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.JoistException;
import dev.joist.format.managed.ManagedFile;
import dev.joist.sink.Destination;
import dev.joist.sink.PartWriter;
import dev.joist.sink.Receipt;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;

/**
 * A job's new files, and the snapshot that adds them to a table.
 *
 * <p>No file may be deleted while a commit can still list it. So a commit leaves a note in the
 * job's folder for as long as its outcome is open, and then looks for the note of an abort. An
 * abort leaves its note, and then looks for those of commits. One of the two sees the other.
 *
 * @param inHadoopCatalog whether the file system itself decides between racing commits
 */
record IcebergOutput(NewFiles files, TableCommit commit, boolean inHadoopCatalog)
    implements Destination {
  private static final String COMMITTING = "_committing-";
  private static final String ABORTING = "_aborting-";

  private Storage storage() {
    return files.storage();
  }

  @Override
  public void prepare() throws IOException {
    storage().fileSystem(files.folder()).mkdirs(files.folder());
    if (inHadoopCatalog) {
      HadoopCommits.check(storage(), files.folder());
    }
  }

  @Override
  public void prepareLater() throws IOException {
    if (inHadoopCatalog) {
      ObjectStore.requireSafeCommit(storage(), files.folder());
    }
  }

  @Override
  public PartWriter open(int partition) throws IOException {
    return files.open(partition);
  }

  @Override
  public void commit(List<Receipt> receipts) throws IOException {
    if (commit.change().kind() == SnapshotChange.Kind.COMPACT
        && commit.change().replaced().isEmpty()
        && commit.wanted().equals(requireNonNull(commit.found()).definition())) {
      storage().removeIfEmpty(files.folder());
      return;
    }
    try (Catalogs catalogs = new Catalogs(storage())) {
      if (sweepIfLanded(catalogs)) {
        return;
      }
      try {
        publish(catalogs, receipts);
      } catch (IOException | JoistException e) {
        // A twin may have landed first, and removed the pieces.
        if (triedToSweep(catalogs)) {
          return;
        }
        if (e instanceof JoistException) {
          // No retry follows, and there may be no client to clear up.
          abort();
        }
        throw e;
      }
      triedToSweep(catalogs);
    }
  }

  private void publish(Catalogs catalogs, List<Receipt> receipts) throws IOException {
    Path note = leaveNote(COMMITTING);
    try {
      if (hasNote(ABORTING)) {
        throw new BadDataException(commit.name() + ": the job was given up before its commit");
      }
      List<DataFile> added = files.of(receipts);
      catalogs.asking(
          commit.name().toString(),
          () -> {
            commit.run(catalogs, added);
            return added;
          });
    } catch (TableCommit.UnknownOutcome e) {
      throw e;
    } catch (IOException | JoistException e) {
      delete(note);
      throw e;
    }
  }

  @Override
  public void abort() throws IOException {
    Path folder = files.folder();
    if (!storage().entries(folder).isEmpty()) {
      try (Catalogs catalogs = new Catalogs(storage())) {
        if (!triedToSweep(catalogs)) {
          discard(catalogs);
        }
      }
    }
    storage().removeIfEmpty(folder);
    if (commit.found() == null && inHadoopCatalog) {
      // Such a catalog would take what is left for a namespace.
      Path table = ManagedFile.locate(storage(), requireNonNull(commit.location()));
      for (Path empty : List.of(new Path(table, "data"), new Path(table, "metadata"), table)) {
        storage().removeIfEmpty(empty);
      }
    }
  }

  private void discard(Catalogs catalogs) throws IOException {
    Path note = leaveNote(ABORTING);
    try {
      if (!hasNote(COMMITTING) && isAbsent(catalogs)) {
        sweep(Set.of(note.getName()));
      }
    } finally {
      delete(note);
    }
  }

  /** Only a catalog that answers can tell that the commit has not landed. */
  private boolean isAbsent(Catalogs catalogs) {
    try {
      return listed(catalogs).isEmpty();
    } catch (IOException unreachable) {
      return false;
    }
  }

  /** Whether the commit is known to have landed. What is left over does not fail the job. */
  private boolean triedToSweep(Catalogs catalogs) {
    try {
      return sweepIfLanded(catalogs);
    } catch (IOException unreachable) {
      return false;
    }
  }

  /** Removes the pieces, notes and other attempts' files of a job whose snapshot is there. */
  private boolean sweepIfLanded(Catalogs catalogs) throws IOException {
    Optional<Set<String>> listed = listed(catalogs);
    if (listed.isPresent()) {
      sweep(listed.get());
    }
    return listed.isPresent();
  }

  private Optional<Set<String>> listed(Catalogs catalogs) throws IOException {
    return catalogs.asking(
        commit.name().toString(), () -> commit.listed(TableCommit.load(catalogs, commit.name())));
  }

  private void sweep(Set<String> kept) throws IOException {
    for (FileStatus entry : storage().entries(files.folder())) {
      if (!kept.contains(entry.getPath().getName())) {
        delete(entry.getPath());
      }
    }
    if (kept.isEmpty()) {
      storage().removeIfEmpty(files.folder());
    }
  }

  private Path leaveNote(String kind) throws IOException {
    Path note = new Path(files.folder(), kind + UUID.randomUUID());
    storage().fileSystem(note).mkdirs(note.getParent());
    storage().create(note).close();
    return note;
  }

  private boolean hasNote(String kind) throws IOException {
    return storage().entries(files.folder()).stream()
        .anyMatch(entry -> entry.getPath().getName().startsWith(kind));
  }

  private void delete(Path file) throws IOException {
    storage().fileSystem(file).delete(file, false);
  }
}
