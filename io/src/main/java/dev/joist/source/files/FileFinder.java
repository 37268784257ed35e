package dev.joist.source.files;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.manifest.Dataset;
import dev.joist.format.manifest.FolderName;
import dev.joist.format.manifest.InputPaths;
import dev.joist.format.manifest.InputPaths.NamedPart;
import dev.joist.format.manifest.Listing;
import dev.joist.format.manifest.Manifest;
import dev.joist.format.manifest.PartFile;
import dev.joist.format.manifest.PartTag;
import dev.joist.options.ReadOptions;
import dev.joist.schema.Schema;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Turns an input's name into its files, in name order. */
final class FileFinder {
  /** What a name can stand for. */
  sealed interface Found {}

  /** A file whose format is told by its content or its name, and by no manifest. */
  record Loose(FileStatus file) implements Found {}

  /** The file of rows in a folder that is one file of a format, as a MapFile is. */
  record InFolder(FileStatus file, Format format) implements Found {}

  /** A whole dataset, or those of its parts that were named. */
  record Parts(List<OpenedFile> parts, @Nullable Dataset whole) implements Found {}

  /**
   * A dataset, whose parts need not be opened if it lies in a partition folder that is left out.
   */
  record Unopened(Path folder, Manifest manifest) implements Found {
    Parts open(Storage storage, ReadOptions options) throws IOException {
      Dataset dataset = Dataset.open(storage, folder, manifest, options);
      return new Parts(dataset.parts(), dataset);
    }
  }

  private final Storage storage;
  private final ReadOptions options;
  private final InputPaths paths;

  FileFinder(Storage storage, Listing listing, ReadOptions options) {
    this.options = options;
    this.storage = storage;
    this.paths = new InputPaths(storage, listing);
  }

  List<Found> find(String name) throws IOException {
    List<FileStatus> matches = paths.matching(name);
    if (matches.isEmpty()) {
      throw new BadDataException(
          name + (InputPaths.isGlob(name) ? " matches no file" : ": no such file or folder"));
    }
    List<Found> found = new ArrayList<>();
    for (FileStatus match : matches) {
      Path folder = match.isDirectory() ? match.getPath() : match.getPath().getParent();
      if (options.requireSuccess()
          && (match.isDirectory() || InputPaths.isGlob(name))
          && !hasSucceeded(storage, folder)) {
        throw new BadDataException(
            mark("%s holds no %s, which --require-success asks for; wait for the job that writes it")
                .formatted(Storage.display(folder), Manifest.SUCCESS));
      }
      Optional<NamedPart> part = paths.partAt(match.getPath());
      if (part.isPresent()) {
        paths.reach(match.getPath());
        found.add(open(part.get(), match));
      } else {
        walk(match, 0, found);
      }
    }
    if (found.isEmpty() && !hasSucceeded(storage, storage.resolve(name))) {
      throw new BadDataException(
          name + " holds no files, apart from any whose names start with _ or a dot");
    }
    return found.size() == 1 && found.get(0) instanceof Unopened only
        ? List.of(only.open(storage, options))
        : found;
  }

  /** A part that is named on its own is still read by its dataset's manifest. */
  private Parts open(NamedPart named, FileStatus match) throws IOException {
    Layout layout = named.manifest().layout();
    OpenedFile part = PartFile.open(storage, named.folder(), layout, named.part(), options);
    if (layout.format().has(Format.Trait.FOLDERS) && !match.isDirectory()) {
      // Without its folder, a MapFile's data is a SequenceFile.
      Schema own = part.schema();
      part =
          new OpenedFile(
              part.data(),
              part.codec(),
              new Schema(
                  own.name(),
                  Formats.recognise(storage, match).orElseThrow(),
                  own.columns(),
                  own.header(),
                  own.details()));
    }
    return new Parts(List.of(part), null);
  }

  private void walk(FileStatus status, int depth, List<Found> found) throws IOException {
    Path path = status.getPath();
    paths.reach(path);
    if (PartTag.of(path.getName()).isPresent()
        && FolderName.parse(path.getParent().getName()).isEmpty()
        && ObjectStore.of(storage, path).isPresent()
        && !hasSucceeded(storage, path.getParent())) {
      throw new BadDataException(
          path
              + " is in no manifest: a job is still writing its folder, or died; wait for the job or run it again");
    }
    if (!status.isDirectory()) {
      found.add(new Loose(status));
      return;
    }
    Optional<Manifest> manifest = paths.manifest(path, depth);
    if (manifest.isPresent()) {
      found.add(new Unopened(path, manifest.get()));
      return;
    }
    List<FileStatus> entries = paths.entries(path);
    for (Format format : Formats.ofFolders()) {
      Optional<Path> data = format.dataAmong(storage, path, entries);
      if (data.isPresent()) {
        found.add(new InFolder(storage.fileSystem(path).getFileStatus(data.get()), format));
        return;
      }
    }
    for (FileStatus entry : entries) {
      walk(entry, depth + 1, found);
    }
  }

  /** Whether a job has marked a folder as complete. */
  static boolean hasSucceeded(Storage storage, Path folder) throws IOException {
    return storage.fileSystem(folder).exists(new Path(folder, Manifest.SUCCESS));
  }
}
