package dev.joist.plan.operator.pack;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Formats;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A record for each file under a folder: its relative path and its bytes, in the order of the
 * paths.
 */
public record FilesUnder(String folder, boolean followLinks) implements Plan.Leaf {
  @Override
  public List<String> paths() {
    return List.of(folder);
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Storage storage = binder.planning().storage();
    Path root = storage.resolve(folder);
    if (!storage.fileSystem(root).exists(root)
        || !storage.fileSystem(root).getFileStatus(root).isDirectory()) {
      throw new BadDataException(folder + ": no such folder");
    }
    List<WholeFile> files = new ArrayList<>();
    new FolderWalk(storage, root, followLinks).walk(root, "", files);
    files.sort(Comparator.comparing(file -> Slice.of(file.name()), Slice::compare));
    Schema schema =
        Schema.ofRecords(
            folder, Formats.named("seq"), WritableType.ofText(), WritableType.ofBytes());
    return Scan.of(
        ScanOrigin.files(this),
        FileTable.of(schema, files, TableFile.Access.SEQUENTIAL),
        RowKey.of(schema, List.of(KeyColumn.of("key"))));
  }
}
