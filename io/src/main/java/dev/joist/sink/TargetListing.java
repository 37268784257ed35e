package dev.joist.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.manifest.FolderName;
import dev.joist.storage.FileVersion;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;

/**
 * The files at a target, as one listing has found them. Locks and staging folders are left out.
 *
 * @param versions that of each file, by its path relative to the target
 */
record TargetListing(NavigableMap<String, String> versions) {
  static TargetListing of(Storage storage, Path target) throws IOException {
    TargetListing listing = new TargetListing(new TreeMap<>());
    try {
      FileStatus top = storage.fileSystem(target).getFileStatus(target);
      if (top.isDirectory() && ObjectStore.of(storage, target).isPresent()) {
        listing.addObjects(storage, top.getPath());
      } else {
        listing.add(storage, top, "");
      }
    } catch (FileNotFoundException e) {
      // Nothing is there.
    }
    return listing;
  }

  private void add(Storage storage, FileStatus entry, String path) throws IOException {
    if (!entry.isDirectory()) {
      versions.put(path, FileVersion.ofListed(storage, entry));
      return;
    }
    try {
      for (FileStatus below : storage.entries(entry.getPath())) {
        String name = below.getPath().getName();
        if (!StagingFolders.isOwn(name)) {
          add(storage, below, join(path, name));
        }
      }
    } catch (AccessControlException | AccessDeniedException e) {
      versions.put(join(path, "*"), "another user's");
    }
  }

  /** A store lists a thousand objects at a time, whatever folders they are in. */
  private void addObjects(Storage storage, Path top) throws IOException {
    RemoteIterator<LocatedFileStatus> all = storage.fileSystem(top).listFiles(top, true);
    while (all.hasNext()) {
      FileStatus object = all.next();
      String path = relative(top, object.getPath());
      if (!path.equals(ObjectLock.FILE)
          && Stream.of(path.split("/", 0)).noneMatch(StagingFolders::isOwn)) {
        versions.put(path, FileVersion.ofListed(storage, object));
      }
    }
  }

  /** The files at or below a path, by their paths relative to it. */
  TargetListing at(String path) {
    if (path.isEmpty()) {
      return this;
    }
    NavigableMap<String, String> below = new TreeMap<>();
    // In the order of characters, 0 follows the slash.
    versions
        .subMap(path + "/", path + "0")
        .forEach((file, version) -> below.put(file.substring(path.length() + 1), version));
    Optional.ofNullable(versions.get(path)).ifPresent(version -> below.put("", version));
    return new TargetListing(below);
  }

  /** For the top and each partition folder that has files of its own, a digest of them. */
  TreeMap<String, UUID> digests() {
    Map<String, StringBuilder> files = new HashMap<>();
    versions.forEach(
        (file, version) ->
            files
                .computeIfAbsent(folderOf(file), unused -> new StringBuilder())
                .append(file)
                .append('\0')
                .append(version)
                .append('\0'));
    TreeMap<String, UUID> digests = new TreeMap<>();
    files.forEach(
        (folder, all) ->
            digests.put(folder, UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8))));
    return digests;
  }

  /** The partition folders with which a file's path begins. */
  static String folderOf(String file) {
    int end = 0;
    for (int start = 0, slash = file.indexOf('/');
        slash > 0 && FolderName.parse(file.substring(start, slash)).isPresent();
        slash = file.indexOf('/', start)) {
      end = slash;
      start = slash + 1;
    }
    return file.substring(0, end);
  }

  static String relative(Path top, Path below) {
    return below.toUri().getPath().substring(top.toUri().getPath().length() + 1);
  }

  static String join(String folder, String path) {
    return folder.isEmpty() || path.isEmpty() ? folder + path : folder + "/" + path;
  }

  static String parent(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  static String name(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether a path is one of some folders, or below one. */
  static boolean isWithin(String path, Set<String> folders) {
    return folders.contains(path) || (!path.isEmpty() && isWithin(parent(path), folders));
  }
}
