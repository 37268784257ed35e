package dev.joist.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A file as one look at it has found it, so that its length and its version belong together.
 *
 * @param version words that change whenever the file is replaced or written to
 */
public record FileVersion(FileStatus status, String version) {
  /**
   * Looks at a file.
   *
   * @throws FileNotFoundException if it is not there
   */
  public static FileVersion of(Storage storage, Path file) throws IOException {
    if (Storage.isLocal(file)) {
      return ofLocal(file);
    }
    FileStatus now = storage.fileSystem(file).getFileStatus(file);
    return new FileVersion(now, ofRemote(now));
  }

  /** The version of a file that has just been listed. Only the local disk is asked again. */
  public static String ofListed(Storage storage, FileStatus file) throws IOException {
    return Storage.isLocal(file.getPath()) ? storage.versionOf(file.getPath()) : ofRemote(file);
  }

  private static String ofRemote(FileStatus file) {
    return file.getLen()
        + " "
        + (file instanceof EtagSource object ? object.getEtag() : file.getModificationTime());
  }

  private static FileVersion ofLocal(Path file) throws IOException {
    try {
      Map<String, Object> now =
          Files.readAttributes(LocalDisk.local(file), "unix:size,lastModifiedTime,ino");
      long length = (long) requireNonNull(now.get("size"));
      return new FileVersion(
          new FileStatus(length, false, 1, 0, 0, file), new TreeMap<>(now).toString());
    } catch (NoSuchFileException e) {
      throw LocalDisk.notFound(file, e);
    }
  }
}
