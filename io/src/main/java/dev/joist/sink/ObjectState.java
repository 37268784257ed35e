package dev.joist.sink;

import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import dev.joist.storage.Upload;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIOException;

/**
 * What an {@link ObjectLock} says.
 *
 * @param holder empty if the lock is free
 * @param intent the change that is under way or, in the phase {@code NONE}, what is left of the
 *     last
 */
record ObjectState(String holder, Phase phase, Intent intent) {
  static final ObjectState UNUSED =
      new ObjectState("", Phase.NONE, new Intent("", false, List.of(), List.of(), List.of()));

  enum Phase {
    NONE,
    /** The new objects appear beside the old. */
    ADDING,
    /** All have. The manifest is written, which is the change, and then the old ones go. */
    ADDED,
    /** The new objects go. */
    UNDOING
  }

  /**
   * A small file that is written over another.
   *
   * @param version that of the other
   * @param content in Base64
   */
  record Note(String name, String version, String content) {}

  /**
   * @param succeeded whether {@code _SUCCESS} is to be there if no more is done
   * @param notes the first is the manifest
   * @param removed objects, by their paths relative to the target
   */
  record Intent(
      String job, boolean succeeded, List<Upload> added, List<Note> notes, List<String> removed) {}

  /** The free lock, once the intent has been finished or undone. */
  ObjectState freed(boolean succeeded) {
    return new ObjectState(
        "", Phase.NONE, new Intent(intent.job, succeeded, List.of(), List.of(), List.of()));
  }

  ObjectState in(Phase next) {
    return new ObjectState(holder, next, intent);
  }

  /** No two encodings are equal, so that each write gives the lock a new ETag. */
  byte[] encode(Path target) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            holder, phase.name(), intent.job, Boolean.toString(intent.succeeded), Staging.newId()));
    for (Upload upload : intent.added) {
      rows.add(
          Stream.concat(
                  Stream.of("add", TargetListing.relative(target, upload.object()), upload.id()),
                  upload.parts().stream())
              .toList());
    }
    intent.notes.forEach(note -> rows.add(List.of("write", note.name, note.version, note.content)));
    intent.removed.forEach(path -> rows.add(List.of("remove", path)));
    return Journal.encode(rows);
  }

  static ObjectState read(Storage storage, Path target) throws IOException {
    List<List<String>> rows;
    try (InputStream in = storage.open(new Path(target, ObjectLock.FILE))) {
      rows = Journal.decode(in);
    } catch (FileNotFoundException e) {
      return UNUSED;
    } catch (PathIOException e) {
      // S3A, which need not be on the class path, says so if it was written while it was opened.
      if (!e.getClass().getSimpleName().equals("RemoteFileChangedException")) {
        throw e;
      }
      return read(storage, target);
    }
    List<Upload> added = new ArrayList<>();
    List<Note> notes = new ArrayList<>();
    List<String> removed = new ArrayList<>();
    for (List<String> row : rows.subList(1, rows.size())) {
      switch (row.get(0)) {
        case "add" ->
            added.add(
                new Upload(
                    Storage.below(target, row.get(1)), row.get(2), row.subList(3, row.size())));
        case "write" -> notes.add(new Note(row.get(1), row.get(2), row.get(3)));
        default -> removed.add(row.get(1));
      }
    }
    List<String> head = rows.get(0);
    return new ObjectState(
        head.get(0),
        Phase.valueOf(head.get(1)),
        new Intent(head.get(2), Boolean.parseBoolean(head.get(3)), added, notes, removed));
  }

  /** Whether the manifest is the intent's. */
  boolean stands(ObjectStore store, Path target) throws IOException {
    return phase == Phase.ADDED
        && store.writerOf(Storage.child(target, intent.notes.get(0).name)).equals(intent.job);
  }
}
