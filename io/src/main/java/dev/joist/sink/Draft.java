package dev.joist.sink;

import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a job publishes, each under its path relative to the target.
 *
 * @param staged what attempts wrote. The empty path stands for an output that is one file
 * @param notes small files for the top folder
 * @param manifest the name of the note that describes the rest; null if none does
 * @param folders null if the whole target is replaced
 */
record Draft(
    SortedMap<String, Path> staged,
    Map<String, byte[]> notes,
    @Nullable String manifest,
    @Nullable FolderChoice folders) {

  static Draft ofFile(Path file) {
    return new Draft(new TreeMap<>(Map.of("", file)), Map.of(), null, null);
  }

  boolean isFile() {
    return staged.containsKey("");
  }

  /** The partition folders that get files. */
  Set<String> writtenFolders() {
    return staged.keySet().stream()
        .map(TargetListing::parent)
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
