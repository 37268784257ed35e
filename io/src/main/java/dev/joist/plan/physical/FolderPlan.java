package dev.joist.plan.physical;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.format.Formats;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.manifest.FolderSpellings;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.FolderPayloads;
import java.util.BitSet;
import java.util.List;

/**
 * The plan of an output some of whose columns become partition folders, and are not in its files.
 */
record FolderPlan(Projection folders, List<FolderSpellings> spellings, OutputPlan files)
    implements OutputPlan {
  static FolderPlan of(OutputSpec spec, OutputSteps outputSteps) {
    Projection all = outputSteps.projection();
    Schema result = outputSteps.schema().withColumns(all.columns());
    List<Integer> places = result.indexesOf(spec.folders());
    BitSet rest = result.all();
    for (int place : places) {
      Column column = all.columns().get(place);
      if (!rest.get(place)) {
        throw new UsageException(mark("--partition-by names '") + column.name() + "' twice");
      }
      if (column.name().isEmpty()
          || ColumnType.isNested(column.type())
          || column.type() == ColumnType.Plain.BYTES) {
        throw new UsageException(
            mark("column '%s', of the type %s, cannot name a folder; compute a column for --partition-by with --add")
                .formatted(column.name(), column.type()));
      }
      rest.clear(place);
    }
    if (rest.isEmpty()) {
      throw new UsageException(mark("--partition-by leaves no column for the files; name fewer"));
    }
    List<Column> columns = places.stream().map(all.columns()::get).toList();
    return new FolderPlan(
        all.then(new Projection(places, columns)),
        spec.spellings().isEmpty()
            ? columns.stream().map(FolderSpellings::none).toList()
            : spec.spellings(),
        Formats.plan(
            spec.format(),
            spec.options(),
            outputSteps.schema(),
            all.then(Projection.of(result, rest))));
  }

  @Override
  public RowKey sortKey(RowKey requested) {
    return files.sortKey(requested);
  }

  @Override
  public RowFormat rows(RowKey key, Partitioning partitioning) {
    if (partitioning.isHash()) {
      throw new UsageException(
          mark(
              "buckets cannot be kept in partition folders; leave out --partition-by, or use joist sort"));
    }
    RowFormat format = files.rows(key, partitioning);
    return new RowFormat(
        format.layout(),
        format.files(),
        new FolderPayloads(folders.sources(), folders.columns(), spellings, format.encoders()));
  }
}
