package dev.joist.plan.operator.pack;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds the files to pack, and refuses what a record cannot hold. */
record FolderWalk(Storage storage, Path root, boolean followLinks) {
  /** Room in a record for the path and the lengths. */
  private static final int MAX_FILE_BYTES = Limits.RECORD_BYTES - (16 << 10);

  /** Adds the files under {@code parent}, whose names start with {@code prefix}. */
  void walk(Path parent, String prefix, List<WholeFile> files) throws IOException {
    for (FileStatus entry : storage.fileSystem(parent).listStatus(parent)) {
      Path path = entry.getPath();
      if (Storage.isLocal(path)) {
        checkEntry(local(root), local(path));
      }
      String name = prefix + path.getName();
      if (entry.isDirectory()) {
        walk(path, name + "/", files);
      } else if (storage.isSpecial(path)) {
        throw new BadDataException(
            Storage.display(path) + " is a pipe or a device, not a file; move it away");
      } else if (entry.getLen() > MAX_FILE_BYTES) {
        throw new BadDataException(
            String.format(
                Locale.ROOT,
                "%s has %,d bytes, and a record may have %d MB with its name; keep large files out of the pack",
                Storage.display(path),
                entry.getLen(),
                Limits.RECORD_BYTES >> 20));
      } else {
        files.add(new WholeFile(path, name, entry.getLen()));
      }
    }
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(Storage.display(path));
  }

  private void checkEntry(java.nio.file.Path root, java.nio.file.Path entry) throws IOException {
    if (Files.isSymbolicLink(entry)) {
      checkLink(root, entry);
    } else if (!Files.exists(entry)) {
      throw new BadDataException(entry + " is gone, or its name is not UTF-8; rename it");
    }
  }

  private void checkLink(java.nio.file.Path root, java.nio.file.Path link) throws IOException {
    if (!Files.exists(link)) {
      throw new BadDataException(link + " is a link to nothing; remove it");
    }
    java.nio.file.Path real = link.toRealPath();
    if (!followLinks && !real.startsWith(root.toRealPath())) {
      throw new BadDataException(
          link
              + mark(" is a link that leads out of the folder; remove it, or give --follow-links"));
    }
    for (java.nio.file.Path above = link.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, real)) {
        throw new BadDataException(link + " is a link to a folder that holds it; remove it");
      }
    }
  }
}
