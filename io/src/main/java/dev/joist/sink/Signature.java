package dev.joist.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.format.manifest.FolderManifest;
import dev.joist.format.manifest.Manifest;
import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** How an output names the job that wrote it: in its manifest, or else in its metadata. */
record Signature(Storage storage, String job) {
  private static final String ATTRIBUTE = "user.joist.job";

  /** Signs an output that has no manifest. False where there are no extended attributes. */
  boolean addTo(Path output) {
    try {
      storage.fileSystem(output).setXAttr(output, ATTRIBUTE, job.getBytes(UTF_8));
      return true;
    } catch (UnsupportedOperationException | IOException e) {
      return false;
    }
  }

  boolean isOn(Path target) throws IOException {
    FileSystem files = storage.fileSystem(target);
    try {
      Optional<ObjectStore> store = ObjectStore.of(storage, target);
      if (files.getFileStatus(target).isDirectory()) {
        Optional<String> named = Manifest.read(storage, target).map(Manifest::job);
        named =
            named.isPresent()
                ? named
                : FolderManifest.read(storage, target).map(FolderManifest::job);
        if (named.isPresent() || store.isPresent()) {
          return named.equals(Optional.of(job));
        }
      }
      return store.isPresent()
          ? store.get().writerOf(target).equals(job)
          : Arrays.equals(files.getXAttrs(target).get(ATTRIBUTE), job.getBytes(UTF_8));
    } catch (UnsupportedOperationException | FileNotFoundException | BadDataException e) {
      return false;
    }
  }
}
