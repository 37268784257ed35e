package dev.joist.packing;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.bytes.Slice;
import dev.joist.command.JobCommand;
import dev.joist.command.Jobs;
import dev.joist.dataset.Partitioning;
import dev.joist.output.OutputPlan;
import dev.joist.pipeline.CopyPath;
import dev.joist.pipeline.SortedWrite;
import dev.joist.schema.Format;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import dev.joist.table.Table;
import dev.joist.table.TableFile;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist pack}. */
@Command(
    name = "pack",
    description =
        "Pack every file under a folder into SequenceFile records: (relative path, bytes).",
    footer = "%nExample: joist pack scans --codec zstd -o scans.seq")
public final class PackPipeline extends JobCommand {
  /** Room in a record for the path and the lengths. */
  private static final int MAX_FILE_BYTES = Limits.RECORD_BYTES - (16 << 10);

  @Parameters(paramLabel = "FOLDER", description = "A local folder or an hdfs:// URI.")
  private String folder;

  @Option(
      names = "--follow-links",
      order = 1,
      description = "Also pack what symbolic links lead to outside the folder.")
  private boolean followLinks;

  @Override
  protected void plan(Jobs jobs) throws IOException {
    Storage storage = jobs.storage();
    Path root = storage.resolve(folder);
    if (!storage.fileSystem(root).exists(root)
        || !storage.fileSystem(root).getFileStatus(root).isDirectory()) {
      throw new BadDataException(folder + ": no such folder");
    }
    List<PackedFile> files = new ArrayList<>();
    walk(storage, root, root, "", files);
    files.sort(Comparator.comparing(file -> Slice.of(file.name()), Slice::compare));

    Schema schema =
        Schema.ofRecords(folder, Format.SEQ, WritableType.ofText(), WritableType.ofBytes());
    Table table = Table.of(schema, files, TableFile.Access.SEQUENTIAL);
    OutputPlan output =
        new OutputPlan(jobs.output().write(schema), schema, jobs.output().projection(schema));
    RowKey key = RowKey.of(schema, List.of(KeyColumn.of("key")));
    jobs.run(
        output.format() == Format.MAPFILE
            ? new SortedWrite(jobs, table, key, output).job(OptionalInt.empty())
            : CopyPath.job(
                jobs,
                table,
                output.rows(key, Partitioning.NONE),
                "each file becomes a record, in the order of their paths"),
        jobs.target());
  }

  private void walk(Storage storage, Path root, Path parent, String prefix, List<PackedFile> files)
      throws IOException {
    for (FileStatus entry : storage.fileSystem(parent).listStatus(parent)) {
      Path path = entry.getPath();
      if (Storage.isLocal(path)) {
        checkEntry(local(root), local(path));
      }
      String name = prefix + path.getName();
      if (entry.isDirectory()) {
        walk(storage, root, path, name + "/", files);
      } else if (storage.isSpecial(path)) {
        throw new BadDataException(
            Storage.display(path) + " is a pipe or a device, not a file; move it away");
      } else if (entry.getLen() > MAX_FILE_BYTES) {
        throw new BadDataException(
            String.format(
                Locale.ROOT,
                "%s has %,d bytes, and a record may have %d MB with its name; keep large files out of the pack",
                Storage.display(path),
                entry.getLen(),
                Limits.RECORD_BYTES >> 20));
      } else {
        files.add(new PackedFile(path, name, entry.getLen()));
      }
    }
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(Storage.display(path));
  }

  private void checkEntry(java.nio.file.Path root, java.nio.file.Path entry) throws IOException {
    if (Files.isSymbolicLink(entry)) {
      checkLink(root, entry);
    } else if (!Files.exists(entry)) {
      throw new BadDataException(entry + " is gone, or its name is not UTF-8; rename it");
    }
  }

  private void checkLink(java.nio.file.Path root, java.nio.file.Path link) throws IOException {
    if (!Files.exists(link)) {
      throw new BadDataException(link + " is a link to nothing; remove it");
    }
    java.nio.file.Path real = link.toRealPath();
    if (!followLinks && !real.startsWith(root.toRealPath())) {
      throw new BadDataException(
          link + " is a link that leads out of the folder; remove it, or give --follow-links");
    }
    for (java.nio.file.Path above = link.getParent(); above != null; above = above.getParent()) {
      if (Files.isSameFile(above, real)) {
        throw new BadDataException(link + " is a link to a folder that holds it; remove it");
      }
    }
  }
}
