package dev.joist.plan.physical;

import dev.joist.lookup.Lookup;
import dev.joist.lookup.Searchable;
import dev.joist.options.Input;
import dev.joist.plan.workspace.Workspace;
import dev.joist.source.files.TableOpener;
import java.io.IOException;

/** Files, folders and datasets, of which all is known from their names, heads and manifests. */
enum FileStore implements Store {
  INSTANCE;

  @Override
  public String word() {
    return "file";
  }

  @Override
  public void open(Workspace workspace, Request request, TableOpener table) throws IOException {
    table.add(request.name(), request.read(), request.conditions());
  }

  @Override
  public Searchable search(Workspace workspace, Input input) throws IOException {
    return Lookup.open(workspace.storage(), input);
  }
}
