package dev.joist.source.read;

import dev.joist.core.block.Block;
import java.util.List;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.hadoop.SerializableConfiguration;
import org.apache.beam.sdk.io.hadoop.format.HadoopFormatIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputFormat;
import org.jspecify.annotations.Nullable;

/**
 * {@code HadoopFormatIO}'s source, for a {@link BlockInputFormat}. As it comes, it copies the whole
 * configuration into every split, and that lists all tasks. Here a split has only its own.
 */
final class SplitSource extends HadoopFormatIO.HadoopInputFormatBoundedSource<Integer, Block> {
  private final KvCoder<Integer, Block> coder;
  private final boolean whole;

  private SplitSource(
      SerializableConfiguration configuration,
      KvCoder<Integer, Block> coder,
      HadoopFormatIO.@Nullable SerializableSplit split) {
    // Blocks are never reused, so there is nothing to clone.
    super(configuration, coder.getKeyCoder(), coder.getValueCoder(), null, null, split, true, true);
    this.coder = coder;
    this.whole = split == null;
  }

  static SplitSource of(Shuffling shuffling, List<Task> tasks, KvCoder<Integer, Block> coder) {
    Configuration configuration = BlockInputFormat.configure(shuffling, tasks);
    configuration.setClass(
        "mapreduce.job.inputformat.class", BlockInputFormat.class, InputFormat.class);
    configuration.setClass("key.class", Integer.class, Object.class);
    configuration.setClass("value.class", Block.class, Object.class);
    return new SplitSource(new SerializableConfiguration(configuration), coder, null);
  }

  @Override
  public List<BoundedSource<KV<Integer, Block>>> split(long desiredBytes, PipelineOptions options) {
    if (!whole) {
      return List.of(this);
    }
    Configuration all = getConfiguration().get();
    SerializableConfiguration shared =
        new SerializableConfiguration(BlockInputFormat.withoutTasks(all));
    return BlockInputFormat.splits(all).stream()
        .<BoundedSource<KV<Integer, Block>>>map(
            split -> new SplitSource(shared, coder, new HadoopFormatIO.SerializableSplit(split)))
        .toList();
  }
}
