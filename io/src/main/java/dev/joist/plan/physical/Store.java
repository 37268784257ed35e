package dev.joist.plan.physical;

import dev.joist.lookup.Searchable;
import dev.joist.options.LoadOptions;
import dev.joist.plan.workspace.Workspace;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import java.io.IOException;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * Tables that a service keeps, and that are named by a scheme: a source and a sink with no files.
 */
public interface Store {
  /** How the names of its tables begin, as {@code hbase://}. */
  String scheme();

  /**
   * The table, for a caller that reads up to {@code limit} rows and names the {@code wanted}
   * columns.
   */
  FileTable open(Workspace workspace, String name, long limit, Set<String> wanted)
      throws IOException;

  Searchable search(Workspace workspace, String name) throws IOException;

  /** Starts a load, or refuses the table before any input is read. */
  Load load(Workspace workspace, String name, LoadOptions options) throws IOException;

  /** A load into one table, which takes a sort of its own by row key. */
  interface Load {
    /** The key is that of the plan's last step, if it has one. */
    Fragment<OutputJob> fragment(Planning planning, OutputRows rows, RowKey key) throws IOException;
  }

  /** The store that a name belongs to, if it is not a file's. */
  static Optional<Store> of(String name) {
    return !name.contains("://")
        ? Optional.empty()
        : ServiceLoader.load(Store.class, Store.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .filter(store -> name.startsWith(store.scheme()))
            .findFirst();
  }
}
