package dev.joist.hbase;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.format.OpenedFile;
import dev.joist.lookup.Searchable;
import dev.joist.options.Input;
import dev.joist.plan.physical.Store;
import dev.joist.plan.workspace.Workspace;
import dev.joist.schema.Schema;
import dev.joist.sink.Staging;
import dev.joist.source.files.TableOpener;
import dev.joist.source.read.FileTable;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;

/** HBase's tables as inputs and outputs. Public only because it is a service. */
public final class HBaseStore implements Store {
  @Override
  public String word() {
    return "hbase";
  }

  static HBase connection(Workspace workspace) throws IOException {
    return workspace.connection(HBase.class, storage -> HBase.connect(storage));
  }

  @Override
  public void open(Workspace workspace, Request request, TableOpener table) throws IOException {
    long limit = request.limit();
    FileTable regions =
        HBaseInput.open(
            connection(workspace),
            request.name(),
            limit,
            limit == Long.MAX_VALUE ? Set.of() : request.read().referenced());
    Schema schema = regions.schema();
    table.add(
        schema,
        regions.files().stream()
            .map(
                file ->
                    new OpenedFile(
                        file.data(), Codec.NONE, schema, regions.notes(), Optional.empty()))
            .toList(),
        request.options(),
        Set.of());
  }

  @Override
  public Searchable search(Workspace workspace, Input input) throws IOException {
    return new HBaseSearch(connection(workspace), input.path());
  }

  @Override
  public Load load(Workspace workspace, String name, Loading asked) throws IOException {
    if (asked.existing() != Staging.Existing.REFUSE) {
      throw new UsageException(
          mark(
              "--overwrite does not replace an HBase table; use --append, or joist hbase drop first"));
    }
    if (!asked.partitionBy().isEmpty()) {
      throw new UsageException(mark("--partition-by is for a table of files, not for HBase"));
    }
    if (asked.format().format() != null || !asked.format().stated().isEmpty()) {
      throw new UsageException(
          mark(
              "an HBase table has no file format; of the options for files, it takes only --select"));
    }
    return new HBaseLoad(connection(workspace), name, asked.load());
  }
}
