package dev.joist.lookup;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.format.DataFile;
import dev.joist.format.Format;
import dev.joist.format.Layout;
import dev.joist.format.Partitioning;
import dev.joist.format.manifest.Dataset;
import dev.joist.format.manifest.Manifest;
import dev.joist.format.manifest.PartFile;
import dev.joist.format.sequence.MapFiles;
import dev.joist.format.sequence.SequenceDataFile;
import dev.joist.format.sequence.SequenceFormat;
import dev.joist.format.sequence.SequenceTable;
import dev.joist.options.Input;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.files.TableOpener;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Works out what a path holds, and whether it can be searched. */
final class LookupOpener {
  private static final String NO_INDEX = "it is neither a whole dataset nor MapFiles";

  private LookupOpener() {}

  static Lookup open(Storage storage, Input input) throws IOException {
    Path folder = storage.resolve(input.path());
    Optional<Manifest> manifest = Manifest.read(storage, folder);
    return manifest.isPresent()
        ? dataset(storage, input, folder, manifest.get())
        : mapFiles(storage, input);
  }

  private static Lookup dataset(Storage storage, Input input, Path folder, Manifest manifest)
      throws IOException {
    Layout layout = manifest.layout();
    if (layout.partitioning() == Partitioning.NONE) {
      throw unsearchable(input, "it is not sorted by a key that its rows hold");
    }
    Dataset.refuseStrays(storage, folder, manifest);
    Schema schema = layout.schema(input.path());
    if (!layout.format().has(Format.Trait.TEXT) || layout.format().has(Format.Trait.TYPED)) {
      // Only a part says what its columns hold.
      schema =
          PartFile.open(storage, folder, layout, manifest.parts().get(0), input.options())
              .schema()
              .named(input.path());
    }
    RowKey key = layout.rowKey(schema);
    List<DatasetPart> parts =
        manifest.parts().stream()
            // Ranges are found by their keys, and buckets by their numbers.
            .filter(part -> part.records() > 0 || layout.partitioning().isHash())
            .map(part -> new DatasetPart(storage, folder, layout, part, input, key))
            .toList();
    return new Lookup(schema, key, parts, manifest.job(), manifest);
  }

  private static Lookup mapFiles(Storage storage, Input input) throws IOException {
    FileTable table;
    try {
      table = TableOpener.open(storage, List.of(input));
    } catch (UsageException e) {
      throw new UsageException(unsearchable(input, NO_INDEX).text(), e);
    }
    List<DataFile> files = table.files().stream().map(TableFile::data).toList();
    if (table.schema().format() != SequenceFormat.MAPFILE
        || !files.stream().allMatch(LookupOpener::isData)) {
      throw unsearchable(input, NO_INDEX);
    }
    List<SequenceDataFile> records =
        files.stream().map(file -> SequenceTable.under(file).orElseThrow()).toList();
    if (records.stream().map(file -> file.header().keyClass()).distinct().count() > 1
        || table.files().stream().anyMatch(file -> !file.steps().isEmpty())) {
      throw unsearchable(input, "its MapFiles differ in their keys or columns");
    }
    // Whatever its rows are, a MapFile is found by the key of its records.
    Column own = Column.of("key", records.get(0).keyType());
    RowKey key = RowKey.of(table.schema().withColumns(List.of(own)), List.of(KeyColumn.of("key")));
    long version = 0;
    for (SequenceDataFile file : records) {
      version = 31 * version + file.header().sync().getLeastSignificantBits() + file.length();
    }
    return new Lookup(
        table.schema(),
        key,
        files.stream().map(file -> new MapFilePart(storage, file)).toList(),
        HexFormat.of().toHexDigits(version),
        null);
  }

  private static boolean isData(DataFile file) {
    return file.path().getName().equals(MapFiles.DATA) && SequenceTable.under(file).isPresent();
  }

  private static UsageException unsearchable(Input input, String reason) {
    return new UsageException(
        mark("%s cannot be searched: %s; make a dataset that can, with joist sort or joist bucket, --key KEY and -o FOLDER")
            .formatted(input.path(), reason));
  }
}
