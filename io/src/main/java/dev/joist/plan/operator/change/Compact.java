package dev.joist.plan.operator.change;

import static java.util.stream.Collectors.toSet;

import dev.joist.UsageException;
import dev.joist.options.Input;
import dev.joist.options.ReadOptions;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.operator.rows.Read;
import dev.joist.plan.physical.InputSet;
import dev.joist.plan.physical.RowChain;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.TableLoad;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The rows of those files of a table that are worth rewriting.
 *
 * @param filters conditions that pick partitions, and leave out no row of those
 * @param load null until the plan has been given its output
 */
public record Compact(
    String table,
    List<KeyColumn> key,
    @Nullable Long fileBytes,
    List<String> filters,
    @Nullable TableLoad load)
    implements Plan.Leaf {
  public Compact into(TableLoad target) {
    return new Compact(table, key, fileBytes, filters, target);
  }

  @Override
  public List<String> paths() {
    return List.of(table);
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    if (load == null) {
      throw new UsageException(
          table + " is not a table of an Iceberg catalog; to compact files, sort or convert them");
    }
    return Scan.of(
        ScanOrigin.files(this),
        load.compact(key, fileBytes, filters.isEmpty() ? null : picked(binder)),
        RowKey.NONE);
  }

  /** The files that a scan with the filters would read. */
  private Set<Path> picked(PlanBinder binder) throws IOException {
    Input input = new Input(table, ReadOptions.DEFAULT, List.of(), filters);
    Plan scan = new Read(new InputSet(List.of(input), ReadOptions.DEFAULT), List.of(0));
    return RowChain.preview(binder.bind(scan, List.of())).files().stream()
        .map(file -> file.data().path())
        .collect(toSet());
  }
}
