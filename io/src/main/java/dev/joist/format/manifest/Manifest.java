package dev.joist.format.manifest;

import dev.joist.format.Layout;
import dev.joist.format.Part;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * What a dataset holds.
 *
 * @param job names the run that wrote it, and so tells one version of a dataset from the next
 */
public record Manifest(String job, Layout layout, List<Part> parts) {
  public static final String FILE = "_manifest.json";

  /** The empty file by which Hadoop marks a folder whose job has succeeded. */
  public static final String SUCCESS = "_SUCCESS";

  private static final int MAX_BYTES = 1 << 30;

  public Manifest {
    parts = List.copyOf(parts);
  }

  /** The manifest of a folder, if it has one. */
  public static Optional<Manifest> read(Storage storage, Path folder) throws IOException {
    Path file = new Path(folder, FILE);
    if (!storage.fileSystem(file).exists(file)) {
      return Optional.empty();
    }
    try (InputStream in = storage.open(file)) {
      return Optional.of(ManifestJson.parse(Storage.display(file), in.readNBytes(MAX_BYTES)));
    }
  }

  public byte[] toJson() throws IOException {
    return ManifestJson.write(this);
  }

  /** Whether its parts were written in place, and so have a {@link PartTag}. */
  boolean isTagged() {
    return !parts.isEmpty() && PartTag.of(parts.get(0).name()).isPresent();
  }

  public long records() {
    return parts.stream().mapToLong(Part::records).sum();
  }
}
