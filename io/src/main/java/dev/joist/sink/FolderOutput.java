package dev.joist.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.sort.StableSort;
import dev.joist.format.FileWriters;
import dev.joist.format.Part;
import dev.joist.format.RowFormat;
import dev.joist.format.manifest.FolderManifest;
import dev.joist.format.manifest.FolderPart;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.fs.Path;

/**
 * A table of partition folders, each with a part for each partition that has rows for it. An
 * attempt first sorts its rows by folder, so that it has one file open however many it writes.
 */
public final class FolderOutput extends StagedFiles {
  private final FolderManifest manifest;
  private final FolderChoice choice;
  private final FolderEscapes escapes;

  /**
   * The format's payloads are {@link FolderPayloads}. The choice is asked only if the job replaces
   * some folders of a table.
   */
  public FolderOutput(
      Staging staging, RowFormat format, FolderManifest manifest, FolderChoice choice)
      throws IOException {
    super(staging, format);
    this.manifest = manifest;
    this.choice = choice;
    this.escapes =
        new FolderEscapes(
            Storage.display(staging.target()),
            staging.replacesFolders() ? staging.foundFolders() : Set.of());
  }

  @Override
  boolean isFolder() {
    return true;
  }

  @Override
  PartWriter open(int partition, Path attempt) throws IOException {
    staging.storage().makeFolder(attempt);
    return new PartWriter() {
      private final StableSort rows = new StableSort();
      private final Slice payload = new Slice();
      private final Slice folder = new Slice();
      private final Slice stored = new Slice();

      @Override
      public void add(KeyedRecord record) throws IOException {
        record.value(payload);
        rows.add(FolderPayloads.folder(payload, folder), FolderPayloads.stored(payload, stored));
      }

      @Override
      public Receipt finish() throws IOException {
        return new Receipt(
            partition,
            write(rows.sorted(), attempt, name(partition, partition + 1, attempt.getName())),
            new Tally());
      }

      @Override
      public void close() throws IOException {
        rows.close();
      }
    };
  }

  /** The files are numbered. Each part is named {@code ATTEMPT/NUMBER/FOLDER}. */
  private List<Part> write(RecordCursor rows, Path attempt, String name) throws IOException {
    List<Part> parts = new ArrayList<>();
    Slice view = new Slice();
    KeyedRecord keyless = new KeyedRecord();
    for (boolean more = rows.next(); more; ) {
      byte[] folder = rows.record().key(view).toArray();
      Path file = new Path(attempt, Integer.toString(parts.size()));
      String path = escapes.place(new String(folder, UTF_8).replaceFirst("/+$", ""));
      try (FileWriters.Writer writer =
          format.files().whole(storageFor(file, path + "/" + name), file, format.layout())) {
        do {
          writer.add(keyless.setValue(rows.record().value(view)));
          more = rows.next();
        } while (more && rows.record().key(view).contentEquals(folder));
        parts.add(
            writer
                .finish()
                .part()
                .named(String.join("/", attempt.getName(), file.getName(), path)));
      }
    }
    return parts;
  }

  private String name(int partition, int partitions, String attempt) throws IOException {
    return partName(
        partition, partitions, attempt, all -> FolderPart.name(format.layout(), partition, all));
  }

  @Override
  public void commit(List<Receipt> receipts, IORunnable first) throws IOException {
    staging.publish(first, () -> draft(receipts));
  }

  private Draft draft(List<Receipt> receipts) throws IOException {
    SortedMap<String, Path> staged = new TreeMap<>();
    for (Receipt receipt : receipts) {
      for (Part part : receipt.files()) {
        String[] steps = part.name().split("/", 3);
        Path file = new Path(staged(steps[0]), steps[1]);
        checkLength(format.layout().dataOf(file), part.bytes());
        String path = steps[2] + "/" + name(receipt.partition(), receipts.size(), steps[0]);
        if (staged.put(path, file) != null) {
          throw new IllegalStateException("Two folders of one part were placed at " + path);
        }
      }
    }
    if (format.encoders() instanceof FolderPayloads payloads) {
      payloads.checkDistinct(List.copyOf(staged.keySet()));
    }
    return new Draft(
        staged,
        Map.of(FolderManifest.FILE, manifest.toJson()),
        FolderManifest.FILE,
        staging.replacesFolders() ? this::removed : null);
  }

  private Set<String> removed(Set<String> written, Set<String> existing) {
    Set<String> removed = new HashSet<>(escapes.twins(written, existing));
    removed.addAll(choice.removed(written, existing));
    return removed;
  }
}
