package dev.joist.hbase;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.block.RecordSink;
import dev.joist.core.operator.KeepFirst;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import dev.joist.format.Formats;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.options.LoadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.plan.logical.Node;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.OutputJob;
import dev.joist.plan.physical.OutputRows;
import dev.joist.plan.physical.OutputSteps;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Shuffle;
import dev.joist.plan.physical.SortedWrite;
import dev.joist.plan.physical.Source;
import dev.joist.plan.physical.Stage;
import dev.joist.plan.physical.Store;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.WritePartition;
import dev.joist.source.step.RowStep;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HConstants;

/** An output that is an HBase table: a total sort by row key, whose parts are HFiles. */
final class HBaseLoad implements Store.Load {
  private final HBase hbase;
  private final LoadOptions options;
  private final LoadTarget target;

  /** Refuses a table that cannot take a load, before any input is read. */
  HBaseLoad(HBase hbase, String uri, LoadOptions options) throws IOException {
    this.options = options;
    this.target = LoadTarget.of(uri, options);
    this.hbase = hbase;
    target.check(hbase, List.of());
  }

  @Override
  public Fragment<OutputJob> fragment(Planning planning, OutputRows rows) throws IOException {
    OutputSteps outputSteps = rows.outputSteps();
    Node last = rows.input();
    boolean sortedAgain = last.operation() instanceof Stage stage && stage.onlyArranges();
    RowKey key =
        rowKey(outputSteps.schema(), outputSteps.keeps(last.key()) ? last.key() : RowKey.NONE);
    CellPlan cells = cells(outputSteps.schema(), key, outputSteps.projection());
    BitSet used = key.columns();
    outputSteps.projection().sources().forEach(used::set);
    return new Fragment<>(
        planning,
        rows.top(),
        List.of(sortedAgain ? last.input() : last),
        List.of(RowStep.needs(outputSteps.steps(), used)),
        inputs ->
            plan(
                planning,
                outputSteps.applyTo(inputs.get(0)).narrowed(used),
                outputSteps,
                key,
                cells));
  }

  private OutputJob plan(
      Planning planning, Source source, OutputSteps outputSteps, RowKey key, CellPlan cells)
      throws IOException {
    if (!source.isStored()) {
      throw new UsageException(
          "a load into HBase is planned from files, so it cannot follow another step of one pipeline; write that step's result, and load it");
    }
    Shuffle shuffle =
        Shuffle.of(
            planning,
            "sorted for a " + describe(key),
            source,
            cells,
            RecordOrder.BYTES,
            RecordStage.NONE);
    BulkLoad load =
        new BulkLoad(
            planning.storage(),
            target,
            cells,
            shuffle.splitPoints(RangeRules.Cuts.BETWEEN_KEYS),
            staging(planning));
    // The destination knows how to store cells, so only the layout is looked at.
    RowFormat format =
        Formats.named("csv")
            .plan(WriteOptions.DEFAULT, outputSteps.schema(), outputSteps.projection())
            .rows(RowKey.NONE, Partitioning.NONE);
    Job job =
        shuffle
            .then(
                WritePartition.Work.through(
                    options.unique() ? new KeepFirst(1, RecordOrder.BYTES) : new RefuseRepeats()))
            .explain(describe(key))
            .ranges(load.splitPoints(), format);
    return new OutputJob(
        options.unique() ? job.with(SortedWrite.duplicates(source.number())) : job,
        load,
        target.name() + " (hbase)");
  }

  private RowKey rowKey(Schema schema, RowKey last) {
    String named = options.rowKey();
    if (named != null) {
      return RowKey.of(schema, KeyColumn.parseList(named));
    }
    if (schema.columns().isEmpty()) {
      throw new UsageException(schema.name() + " has no columns to load");
    }
    return last.fields().isEmpty()
        ? RowKey.of(schema, List.of(KeyColumn.of(schema.names().get(0))))
        : last;
  }

  private CellPlan cells(Schema schema, RowKey key, Projection projection) throws IOException {
    CellPlan cells = new CellPlan(schema, key, projection, target.defaultFamily(hbase));
    target.check(hbase, cells.families());
    return cells;
  }

  private String describe(RowKey key) {
    return "bulk load into %s, sorted by the bytes of the row key %s"
        .formatted(
            target.name(),
            key.fields().stream()
                .map(field -> field.column().name())
                .collect(Collectors.joining(",")));
  }

  /** The folder for the HFiles, which HBase's servers must be able to read. */
  private Path staging(Planning planning) throws IOException {
    Storage storage = planning.storage();
    String named = storage.configuration().get("hbase.fs.tmp.dir");
    if (named != null) {
      return storage.resolve(named);
    }
    // As in HBase, a root with no scheme is on the default file system.
    Path root = storage.resolve(hbase.configuration().get(HConstants.HBASE_DIR));
    return Storage.isLocal(root)
        ? planning.workspace().newFolder(mark("HBase without -D hbase.fs.tmp.dir=FOLDER"))
        : new Path(storage.fileSystem(root).getHomeDirectory(), "hbase-staging");
  }

  /** HBase would keep just one of two rows with the same key. */
  private record RefuseRepeats() implements RecordStage {
    @Override
    public RecordSink before(RecordSink out) {
      CurrentKey key = new CurrentKey(RecordOrder.BYTES);
      return record -> {
        if (!key.moveTo(record)) {
          throw new BadDataException(
              mark("more than one row has the row key %s, and HBase keeps one row a key; keep the first with --unique, or choose a key that tells them apart with --row-key")
                  .formatted(CellPlan.rowKeyText(record).quoted()));
        }
        out.add(record);
      };
    }
  }
}
