package dev.joist.dataset;

import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.format.Layout;
import dev.joist.format.Part;
import dev.joist.format.PartIndex;
import dev.joist.format.Partitioning;
import dev.joist.format.manifest.Dataset;
import dev.joist.format.manifest.Manifest;
import dev.joist.schema.RowKey;
import dev.joist.storage.Parallel;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Checks a dataset's folder against its manifest. */
final class DatasetCheck {
  private final Storage storage;
  private final Path folder;
  private final Manifest manifest;
  private final Layout layout;

  DatasetCheck(Storage storage, Path folder, Manifest manifest) {
    this.storage = storage;
    this.folder = folder;
    this.manifest = manifest;
    this.layout = manifest.layout();
  }

  Findings run() throws IOException {
    List<PartCheck> parts = PartCheck.all(storage, folder, manifest);
    List<Findings> all = new ArrayList<>(Parallel.map(parts, PartCheck::run));
    if (layout.partitioning() == Partitioning.RANGE) {
      all.addAll(acrossParts(parts));
    }
    Dataset.strays(storage, folder, manifest).forEach(stray -> all.add(Findings.problem(stray)));
    all.add(strayIndexes());
    Path success = new Path(folder, Manifest.SUCCESS);
    if (!storage.fileSystem(success).exists(success)) {
      all.add(Findings.problem(Storage.display(success) + " is missing from its dataset"));
    }
    return Findings.sum(all);
  }

  /** Only sound parts are compared: their first and last keys are known to be the manifest's. */
  private List<Findings> acrossParts(List<PartCheck> parts) {
    List<Findings> found = new ArrayList<>();
    Part previous = null;
    for (int number = 0; number < parts.size(); number++) {
      Part part = manifest.parts().get(number);
      RowKey key = parts.get(number).provenKey();
      if (key == null || part.records() == 0) {
        continue;
      }
      Slice first = Slice.of(part.firstKeyBytes());
      Slice last = previous == null ? first : Slice.of(previous.lastKeyBytes());
      if (previous != null && KeyOrder.compare(key.order().keys(), last, first) > 0) {
        found.add(
            Findings.problem(
                "%s is out of order: it starts with the key '%s', and %s ends with '%s'"
                    .formatted(
                        Storage.display(new Path(folder, part.name())),
                        key.describe(first),
                        previous.name(),
                        key.describe(last))));
      }
      previous = part;
    }
    return found;
  }

  private Findings strayIndexes() {
    Path indexes = new Path(folder, PartIndex.FOLDER);
    Set<String> names = manifest.parts().stream().map(Part::name).collect(Collectors.toSet());
    return Findings.of(
        indexes,
        () ->
            Findings.sum(
                Arrays.stream(storage.fileSystem(indexes).listStatus(indexes))
                    .map(FileStatus::getPath)
                    .filter(path -> !Storage.isHidden(path) && !names.contains(path.getName()))
                    .sorted()
                    .map(
                        path ->
                            Findings.problem(
                                Storage.display(path) + " is the index of no part; move it away"))
                    .toList()));
  }
}
