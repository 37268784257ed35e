package dev.joist.plan.physical;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.partition.HashPartitioner;
import dev.joist.core.partition.Routing;
import dev.joist.core.planning.PartitionBlocks;
import dev.joist.core.sort.RecordOrder;
import dev.joist.core.step.BundleFn;
import dev.joist.format.Formats;
import dev.joist.source.read.BlockFile;
import dev.joist.source.read.Combiner;
import dev.joist.source.read.Quota;
import dev.joist.source.read.ReadBlocks;
import dev.joist.source.read.Reading;
import dev.joist.source.read.RowKeyer;
import dev.joist.source.read.Shuffling;
import dev.joist.source.read.Split;
import dev.joist.source.read.TableFile;
import dev.joist.source.read.TableScan;
import dev.joist.source.read.Task;
import dev.joist.source.sample.Sampler;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/** One source of a job as records: read, taken through its steps, keyed, and perhaps combined. */
public final class KeyedInput {
  /** A combiner sees one task at a time, so it gains from large ones. */
  private static final long COMBINED_TASK_BYTES = 1 << 30;

  private final Planning planning;
  private final Source source;
  private final Reading reading;
  private final Combiner combiner;
  private final List<Split> splits;
  private final Sampler sampler;

  public KeyedInput(
      Planning planning,
      Source source,
      RowKeyer.Factory keyers,
      RecordOrder order,
      RecordStage stage) {
    this(planning, source, keyers, order, new Combiner.OfRecords(stage));
  }

  public KeyedInput(
      Planning planning,
      Source source,
      RowKeyer.Factory keyers,
      RecordOrder order,
      Combiner combiner) {
    this.planning = planning;
    this.source = source;
    this.reading = planning.reading(source, keyers);
    this.combiner = combiner;
    this.splits = source.table().splits(planning.splitting());
    this.sampler = new Sampler(reading, splits, order);
  }

  public Source source() {
    return source;
  }

  public Reading reading() {
    return reading;
  }

  public List<Split> splits() {
    return splits;
  }

  /** Only a stored source has anything to sample. */
  public Sampler sampler() {
    return sampler;
  }

  /** Reading tasks that are large enough to fill a block or two for each partition. */
  public List<Task> tasks(int partitions) {
    return planning.tasks(
        splits,
        Combiner.NONE.equals(combiner) ? 2L * Block.FULL_SIZE * partitions : COMBINED_TASK_BYTES);
  }

  /** Applies the reading of a stored source into the blocks of each partition. */
  public PCollection<KV<Integer, Block>> routed(Assembly assembly, Routing routing, Quota quota) {
    return routed(assembly, routing, quota, tasks(routing.partitions()));
  }

  private PCollection<KV<Integer, Block>> routed(
      Assembly assembly, Routing routing, Quota quota, List<Task> tasks) {
    return assembly
        .pipeline()
        .apply(
            name(),
            new ReadBlocks(
                Formats.of(source.schema()),
                tasks,
                new Shuffling(reading, combiner, routing, quota),
                assembly.coders().partitions(),
                assembly.blocks()));
  }

  /**
   * Applies the reading of any source into blocks of no partition. Files are read in one task for
   * each slot: the direct runner tries every bundle that waits for a side input again whenever one
   * of these takes a step.
   */
  public PCollection<Block> blocks(Assembly assembly, Quota quota) {
    if (source.isStored()) {
      return routed(assembly, new HashPartitioner(1), quota, planning.tasks(splits, Long.MAX_VALUE))
          .apply(name() + " as blocks", Values.create())
          .setCoder(assembly.blocks());
    }
    return flow(assembly)
        .apply(name(), ParDo.of(keying(reading, source.table().files().get(0), combiner)))
        .setCoder(assembly.blocks());
  }

  /** Applies the steps that give the packed rows of a source that is not stored. */
  public PCollection<Block> flow(Assembly assembly) {
    return assembly.within(
        "Input " + (source.number() + 1), () -> requireNonNull(source.flow()).apply(assembly));
  }

  private String name() {
    return "Read input " + (source.number() + 1);
  }

  private static BundleFn<Block, Block> keying(Reading reading, TableFile file, Combiner combiner) {
    return new BundleFn<>(
        (context, out) ->
            new BundleFn.Worker<Block>() {
              private final TableScan scan = reading.scan(List.of());
              private final Combiner.Intake intake =
                  combiner.start(scan, new BlockBuilder(Block.FULL_SIZE, out::accept));

              @Override
              public void add(Block block) throws IOException {
                BlockFile.append(file, block, scan);
                intake.drain();
              }

              @Override
              public void flush() throws IOException {
                intake.flush();
                out.accept(Block.carrying(scan.tally()));
              }
            });
  }

  /**
   * Applies the reading of some feeds, and routes them by a plan that is made from a sample inside
   * the pipeline.
   */
  public static PCollectionList<KV<Integer, Block>> routedBySample(
      Assembly assembly,
      List<KeyedInput> feeds,
      PartitionBlocks.Planner planner,
      PartitionBlocks.Sampling sampling) {
    return PCollectionList.of(
            feeds.stream().map(feed -> feed.blocks(assembly, Quota.NONE)).toList())
        .apply("Partition", new PartitionBlocks(planner, sampling, assembly.routedBlocks()));
  }

  /** Applies the reading of some feeds by a routing that is known. */
  public static PCollectionList<KV<Integer, Block>> routed(
      Assembly assembly, List<KeyedInput> feeds, Routing routing, RecordOrder order) {
    if (!areStored(feeds)) {
      return routedBySample(
          assembly, feeds, samples -> routing, new PartitionBlocks.Sampling(order, 0, null));
    }
    return PCollectionList.<KV<Integer, Block>>empty(assembly.pipeline())
        .and(feeds.stream().map(feed -> feed.routed(assembly, routing, Quota.NONE)).toList());
  }

  public static boolean areStored(List<KeyedInput> feeds) {
    return feeds.stream().allMatch(feed -> feed.source.isStored());
  }

  /** What a plan's sentences call some feeds. */
  public static String names(List<KeyedInput> feeds) {
    return feeds.stream().map(feed -> feed.source.schema().name()).collect(joining(" and "));
  }
}
