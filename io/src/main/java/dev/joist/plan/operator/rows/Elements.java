package dev.joist.plan.operator.rows;

import dev.joist.UsageException;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.key.KeyHash;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.row.Packed;
import dev.joist.format.Formats;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.Source;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.BlockFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.DefaultTrigger;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.WindowingStrategy;

/** The elements of a collection that has a Beam schema. */
public record Elements<T>(PCollection<T> collection) implements Plan.Leaf {
  public Elements {
    if (!collection.hasSchema() && !classOf(collection).isRecord()) {
      throw new UsageException(
          collection.getName()
              + " has no Beam schema to name its columns; give it one, or make its elements records");
    }
    WindowingStrategy<?, ?> windowing = collection.getWindowingStrategy();
    if (collection.isBounded() != PCollection.IsBounded.BOUNDED
        || !(windowing.getWindowFn() instanceof GlobalWindows
            && windowing.getTrigger() instanceof DefaultTrigger)) {
      throw new UsageException(
          collection.getName()
              + " is unbounded, windowed or triggered; a table needs a bounded collection in the global window");
    }
  }

  @SuppressWarnings("unchecked") // Both descriptors are those of its elements.
  private static <T> Class<T> classOf(PCollection<T> collection) {
    TypeDescriptor<T> type = collection.getTypeDescriptor();
    return (Class<T>)
        (type != null && type.getRawType().isRecord()
                ? type
                : collection.getCoder().getEncodedTypeDescriptor())
            .getRawType();
  }

  /** The elements of a collection. One of records that has no coder is given their schema. */
  public static <T> Elements<T> of(PCollection<T> collection) {
    Class<T> type = classOf(collection);
    try {
      collection.getCoder();
    } catch (IllegalStateException noCoder) {

      RecordType.withSchema(collection, type);
    }
    return new Elements<>(collection);
  }

  @Override
  public Node bind(PlanBinder binder) {
    boolean own = collection.hasSchema();
    List<Column> columns =
        new ArrayList<>(
            BeamTypes.columns(
                own ? collection.getSchema() : RecordType.of(classOf(collection)).schema()));
    boolean timed = binder.planning().keepsEventTimes();
    if (timed) {
      columns.add(EventTime.COLUMN);
    }
    Schema schema = new Schema(collection.getName(), Formats.named("csv"), columns, true, null);
    SerializableFunction<T, org.apache.beam.sdk.values.Row> toRow =
        own ? collection.getToRowFunction() : RecordType.toRows(classOf(collection));
    Source.Flow flow =
        assembly ->
            PartitionBlocks.seed(
                collection
                    .apply("Pack", ParDo.of(new PackFn<>(toRow, timed)))
                    .setCoder(assembly.blocks()));
    return Scan.of(
        new ScanOrigin(this, Source.Kind.INPUT, flow, List.of()),
        BlockFile.table(schema),
        RowKey.NONE);
  }

  /**
   * A collection has no order, so a row's position is a hash of it: ties then fall alike on every
   * run.
   */
  private static final class PackFn<T> extends DoFn<T, Block> {
    private final SerializableFunction<T, org.apache.beam.sdk.values.Row> toRow;
    private final boolean timed;
    private transient List<Block> ready;
    private transient BlockBuilder blocks;
    private transient ByteSink packed;

    PackFn(SerializableFunction<T, org.apache.beam.sdk.values.Row> toRow, boolean timed) {
      this.toRow = toRow;
      this.timed = timed;
    }

    @StartBundle
    public void start() {
      ready = new ArrayList<>();
      blocks = new BlockBuilder(Block.FULL_SIZE, ready::add);
      packed = new ByteSink();
    }

    @ProcessElement
    public void pack(ProcessContext context) throws IOException {
      packed.clear();
      BeamValues.pack(toRow.apply(context.element()), packed);
      if (timed) {
        Packed.writeField(context.timestamp().getMillis(), packed);
      }
      int size = packed.size();
      packed.writeLong(KeyHash.of(packed.array(), 0, size) >>> 1);
      blocks.add(
          new KeyedRecord()
              .setKey(packed.array(), size, 0, Long.BYTES)
              .setValue(packed.array(), 0, size));
      ready.forEach(
          block -> context.outputWithTimestamp(block, GlobalWindow.INSTANCE.maxTimestamp()));
      ready.clear();
    }

    @FinishBundle
    public void finish(FinishBundleContext context) throws IOException {
      blocks.flush();
      ready.forEach(
          block ->
              context.output(block, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE));
    }
  }
}
