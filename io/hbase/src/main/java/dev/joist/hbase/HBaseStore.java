package dev.joist.hbase;

import dev.joist.lookup.Searchable;
import dev.joist.options.LoadOptions;
import dev.joist.plan.physical.Store;
import dev.joist.plan.workspace.Workspace;
import dev.joist.source.read.FileTable;
import java.io.IOException;
import java.util.Set;

/** HBase's tables as inputs and outputs. Public only because it is a service. */
public final class HBaseStore implements Store {
  @Override
  public String scheme() {
    return HBase.SCHEME;
  }

  static HBase connection(Workspace workspace) throws IOException {
    return workspace.connection(HBase.class, storage -> HBase.connect(storage));
  }

  @Override
  public FileTable open(Workspace workspace, String name, long limit, Set<String> wanted)
      throws IOException {
    return HBaseInput.open(
        connection(workspace), name, limit, limit == Long.MAX_VALUE ? Set.of() : wanted);
  }

  @Override
  public Searchable search(Workspace workspace, String name) throws IOException {
    return new HBaseSearch(connection(workspace), name);
  }

  @Override
  public Load load(Workspace workspace, String name, LoadOptions options) throws IOException {
    return new HBaseLoad(connection(workspace), name, options);
  }
}
