package dev.joist.sink;

import dev.joist.BadDataException;
import dev.joist.format.manifest.FolderName;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the names of a table's folders, in which another program may have escaped more than Hive.
 */
final class FolderEscapes implements Serializable {
  private final String table;
  private final HashMap<String, String> spellings = new HashMap<>();

  FolderEscapes(String table, Set<String> existing) {
    this.table = table;
    for (String folder : existing) {
      for (String path = folder; !path.isEmpty(); path = TargetListing.parent(path)) {
        String twin = spellings.put(meaning(path), path);
        if (twin != null && !twin.equals(path)) {
          throw new BadDataException(
              "%s holds %s and %s, which stand for one value; move the files of one into the other"
                  .formatted(table, twin, path));
        }
      }
    }
  }

  private static String meaning(String path) {
    return Stream.of(path.split("/", 0))
        .map(name -> FolderName.parse(name).orElseThrow())
        .map(name -> name.column() + "\0" + name.value())
        .collect(Collectors.joining("\0"));
  }

  /** Where the rows for a folder go. */
  String place(String folder) {
    if (folder.isEmpty() || spellings.isEmpty()) {
      return folder;
    }
    String own = spellings.get(meaning(folder));
    return own != null
        ? own
        : TargetListing.join(place(TargetListing.parent(folder)), TargetListing.name(folder));
  }

  /** The folders that stand for the same values as these, once the table has the others. */
  Set<String> twins(Set<String> folders, Set<String> existing) {
    FolderEscapes now = new FolderEscapes(table, existing);
    return folders.stream().map(now::place).collect(Collectors.toSet());
  }
}
