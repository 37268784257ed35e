package dev.joist.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.format.manifest.FolderManifest;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A target as a job found it before listing any input. The job may replace only what is still as it
 * was then, and only if what it has read of the target is too.
 *
 * @param digests see {@link TargetListing#digests}
 * @param description its {@link FolderManifest}, less the job's name; empty if it has none
 * @param rivals the staging folders that other jobs had there
 * @param read its partition folders from which the job reads files
 * @param listed its folders in which the job looked for files, and would have found new ones
 */
public record Baseline(
    TreeMap<String, UUID> digests,
    String description,
    List<Path> rivals,
    Set<String> read,
    Set<String> listed)
    implements Serializable {

  static Baseline of(Storage storage, Path target, Staging.Existing existing, List<Path> rivals)
      throws IOException {
    return new Baseline(
        TargetListing.of(storage, target).digests(),
        existing == Staging.Existing.OVERWRITE_FOLDERS ? description(storage, target) : "",
        rivals,
        Set.of(),
        Set.of());
  }

  private static String description(Storage storage, Path table) throws IOException {
    Optional<FolderManifest> manifest = FolderManifest.read(storage, table);
    return manifest.isPresent() ? description(manifest.get().toJson()) : "";
  }

  private static String description(byte[] manifest) {
    return new String(manifest, UTF_8).replaceFirst("\"job\".*", "");
  }

  /** This, for a job that was also given these files, folders and globs, and reads these files. */
  public Baseline reading(Path target, Collection<Path> named, Collection<Path> files)
      throws IOException {
    String top = Storage.place(target);
    Set<String> folders = new HashSet<>(read);
    for (Path folder : files.stream().map(Path::getParent).collect(Collectors.toSet())) {
      String place = Storage.place(folder);
      if (place.startsWith(top)) {
        folders.add(TargetListing.folderOf(place.substring(top.length())));
      }
    }
    Set<String> searched = new HashSet<>(listed);
    for (Path name : named) {
      // A glob is searched for in the folder before its first wildcard.
      String place = Storage.place(name).replaceFirst("(?s)[^/]*[*?\\[{].*", "");
      if (top.startsWith(place)) {
        searched.add("");
      } else if (place.startsWith(top)) {
        searched.add(TargetListing.folderOf(place.substring(top.length())));
      }
    }
    return new Baseline(digests, description, rivals, folders, searched);
  }

  /** This, for a job that has read what it had by an earlier baseline. */
  public Baseline withReadingOf(Baseline earlier) {
    return new Baseline(digests, description, rivals, earlier.read, earlier.listed);
  }

  /** The innermost of the partition folders that have files. */
  static Set<String> innermost(NavigableMap<String, UUID> digests) {
    return digests.keySet().stream()
        .filter(folder -> !folder.isEmpty() && digests.subMap(folder + "/", folder + "0").isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The first change that stands in the way of replacing these folders, of which "" is the top. */
  Optional<String> conflict(Map<String, UUID> now, Set<String> replaced) {
    return Stream.concat(digests.keySet().stream(), now.keySet().stream())
        .filter(folder -> !Objects.equals(digests.get(folder), now.get(folder)))
        .filter(folder -> TargetListing.isWithin(folder, replaced) || wasRead(folder))
        .min(Comparator.naturalOrder());
  }

  /** The top has no rows, and every commit changes its files. */
  private boolean wasRead(String folder) {
    return !folder.isEmpty()
        && (digests.containsKey(folder)
            ? read.contains(folder)
            : TargetListing.isWithin(folder, listed));
  }

  /** Whether a table is described as it was, or as the job's own manifest describes it. */
  boolean fits(Storage storage, Path table, byte[] manifest) throws IOException {
    String now = description(storage, table);
    return now.equals(description) || now.equals(description(manifest));
  }
}
