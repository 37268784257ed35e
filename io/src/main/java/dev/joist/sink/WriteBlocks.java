package dev.joist.sink;

import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.step.BundleFn;
import dev.joist.core.step.Step;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.io.hadoop.format.ExternalSynchronization;
import org.apache.beam.sdk.io.hadoop.format.HadoopFormatIO;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Shuffles blocks to their partitions' parts with {@code HadoopFormatIO}, and commits them. The
 * order of a part's blocks is the runner's. Every partition must have a block.
 */
public final class WriteBlocks extends PTransform<PCollection<KV<Integer, Block>>, PDone> {
  private final DatasetOutput output;
  private final Publication.Before before;

  public WriteBlocks(DatasetOutput output, Publication.Before before) {
    this.output = output;
    this.before = before;
  }

  /** A job's partitions as the input of this transform. Their numbers have this coder. */
  public record Input(Coder<Integer> partitions) implements Results<KV<Integer, Block>> {
    @Override
    public Results.Partition open(int partition, Consumer<KV<Integer, Block>> out) {
      BlockBuilder blocks =
          new BlockBuilder(Block.FULL_SIZE, block -> out.accept(KV.of(partition, block)));
      return new Results.Partition() {
        @Override
        public void add(KeyedRecord record) throws IOException {
          blocks.add(record);
        }

        @Override
        public void finish(Tally tally) throws IOException {
          blocks.flush();
          out.accept(KV.of(partition, Block.carrying(tally)));
        }

        @Override
        public void close() {}
      };
    }

    @Override
    public KV<Integer, Block> carrying(Tally tally) {
      return KV.of(0, Block.carrying(tally));
    }

    @Override
    public Coder<KV<Integer, Block>> coder(Coder<Block> blocks) {
      return KvCoder.of(partitions, blocks);
    }
  }

  /**
   * {@code HadoopFormatIO} takes its shuffle's coders from the pipeline's registry, and adds one of
   * its own there. It is lent another registry, so that the user's stays as it was.
   */
  @Override
  @SuppressWarnings("deprecation") // There is no other way to set a registry.
  public PDone expand(PCollection<KV<Integer, Block>> blocks) {
    KvCoder<Integer, Block> coder = (KvCoder<Integer, Block>) blocks.getCoder();
    CoderRegistry lent = CoderRegistry.createDefault();
    lent.registerCoderForClass(Integer.class, coder.getKeyCoder());
    lent.registerCoderForClass(Block.class, coder.getValueCoder());
    Pipeline pipeline = blocks.getPipeline();
    CoderRegistry own = pipeline.getCoderRegistry();
    pipeline.setCoderRegistry(lent);
    try {
      return blocks
          .setTypeDescriptor(
              TypeDescriptors.kvs(TypeDescriptors.integers(), TypeDescriptor.of(Block.class)))
          .apply(
              HadoopFormatIO.<Integer, Block>write()
                  .withConfigurationTransform(new Configure(output, before))
                  .withExternalSynchronization(new NoLocks()));
    } finally {
      pipeline.setCoderRegistry(own);
    }
  }

  /** Makes the configuration while the job runs, since it says what each partition must hold. */
  private static final class Configure
      extends PTransform<
          PCollection<? extends KV<Integer, Block>>, PCollectionView<Configuration>> {
    private final DatasetOutput output;
    private final Publication.Before before;

    Configure(DatasetOutput output, Publication.Before before) {
      this.output = output;
      this.before = before;
    }

    @Override
    public PCollectionView<Configuration> expand(PCollection<? extends KV<Integer, Block>> blocks) {
      return blocks
          .apply(
              "Digest",
              ParDo.of(
                  new BundleFn<KV<Integer, Block>, KV<Integer, KV<Integer, Long>>>(
                      (context, out) -> digesting(out))))
          .setCoder(KvCoder.of(VarIntCoder.of(), KvCoder.of(VarIntCoder.of(), VarLongCoder.of())))
          .apply("Gather digests", GroupByKey.create())
          .apply(
              "Configure",
              Step.<KV<Integer, Iterable<KV<Integer, Long>>>, Configuration>of(
                  (all, out) -> out.accept(configure(all.getValue()))))
          .setTypeDescriptor(TypeDescriptor.of(Configuration.class))
          .apply("Share", View.asSingleton());
    }

    private static BundleFn.Worker<KV<Integer, Block>> digesting(
        Consumer<KV<Integer, KV<Integer, Long>>> out) {
      Map<Integer, Long> sums = new TreeMap<>();
      return new BundleFn.Worker<>() {
        @Override
        public void add(KV<Integer, Block> block) {
          sums.merge(block.getKey(), BlockOutputFormat.digest(block.getValue()), Long::sum);
        }

        @Override
        public void flush() {
          sums.forEach((partition, sum) -> out.accept(KV.of(0, KV.of(partition, sum))));
        }
      };
    }

    private Configuration configure(Iterable<KV<Integer, Long>> digests) {
      SortedMap<Integer, Long> sums = new TreeMap<>();
      digests.forEach(digest -> sums.merge(digest.getKey(), digest.getValue(), Long::sum));
      return BlockOutputFormat.configure(
          new BlockOutputFormat.Write(output, before, List.copyOf(sums.values())));
    }
  }

  /** Attempts have files of their own and the job is set up already, so nothing needs a lock. */
  private static final class NoLocks implements ExternalSynchronization {
    @Override
    public boolean tryAcquireJobLock(Configuration configuration) {
      return false;
    }

    @Override
    public void releaseJobIdLock(Configuration configuration) {}

    @Override
    public TaskID acquireTaskIdLock(Configuration configuration) {
      throw new IllegalStateException("A task is a partition, and needs no other number");
    }

    @Override
    public TaskAttemptID acquireTaskAttemptIdLock(Configuration configuration, int task) {
      return new TaskAttemptID(
          configuration.get(HadoopFormatIO.JOB_ID), 0, TaskType.REDUCE, task, 0);
    }
  }
}
