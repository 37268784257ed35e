package dev.joist.format.manifest;

import dev.joist.BadDataException;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.Part;
import dev.joist.options.ReadOptions;
import dev.joist.storage.Parallel;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A folder whose parts have been matched against its manifest. */
public record Dataset(Manifest manifest, List<OpenedFile> parts) {
  public Dataset {
    parts = List.copyOf(parts);
  }

  /** Opens every part, and refuses a folder with a part missing, resized or added. */
  public static Dataset open(Storage storage, Path folder, Manifest manifest, ReadOptions options)
      throws IOException {
    refuseStrays(storage, folder, manifest);
    return new Dataset(
        manifest,
        Parallel.map(
            manifest.parts(),
            part -> PartFile.open(storage, folder, manifest.layout(), part, options)));
  }

  /**
   * Fails at the first of the {@link #strays}, apart from the other version's parts during an
   * overwrite on an object store.
   */
  public static void refuseStrays(Storage storage, Path folder, Manifest manifest)
      throws IOException {
    FileStatus[] entries = storage.fileSystem(folder).listStatus(folder);
    boolean settled =
        Arrays.stream(entries)
            .anyMatch(entry -> entry.getPath().getName().equals(Manifest.SUCCESS));
    for (Path stray : strays(entries, manifest)) {
      String name = stray.getName();
      if (settled
          || !(manifest.isTagged() ? name.startsWith("part-") : PartTag.of(name).isPresent())) {
        throw new BadDataException(complaint(stray));
      }
    }
  }

  /**
   * A message for each file in the folder that a reader without the manifest would take for data.
   */
  public static List<String> strays(Storage storage, Path folder, Manifest manifest)
      throws IOException {
    return strays(storage.fileSystem(folder).listStatus(folder), manifest).stream()
        .map(Dataset::complaint)
        .toList();
  }

  private static List<Path> strays(FileStatus[] entries, Manifest manifest) {
    Set<String> parts = manifest.parts().stream().map(Part::name).collect(Collectors.toSet());
    return InputPaths.visible(entries).stream()
        .map(FileStatus::getPath)
        .filter(path -> !parts.contains(path.getName()))
        .toList();
  }

  private static String complaint(Path stray) {
    return Storage.display(stray) + " is in a dataset but not in its manifest; move it away";
  }

  public Layout layout() {
    return manifest.layout();
  }
}
