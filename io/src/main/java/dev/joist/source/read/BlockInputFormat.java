package dev.joist.source.read;

import dev.joist.core.block.Block;
import dev.joist.storage.SerializedSetting;
import dev.joist.storage.Storage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * The InputFormat through which {@code HadoopFormatIO} reads for a pipeline. Its key is a partition
 * and its value a whole block, so that the runner never sees a single record. Public only because
 * Hadoop makes it by reflection.
 */
public final class BlockInputFormat extends InputFormat<Integer, Block> {
  private static final SerializedSetting<Shuffling> SHUFFLING =
      new SerializedSetting<>("joist.read.shuffling", Shuffling.class);
  private static final SerializedSetting<Task[]> TASKS =
      new SerializedSetting<>("joist.read.tasks", Task[].class);

  static Configuration configure(Shuffling shuffling, List<Task> tasks) {
    Configuration configuration = new Configuration(false);
    SHUFFLING.set(configuration, shuffling);
    TASKS.set(configuration, tasks.toArray(Task[]::new));
    return configuration;
  }

  @Override
  public List<InputSplit> getSplits(JobContext context) {
    return splits(context.getConfiguration());
  }

  static List<InputSplit> splits(Configuration configuration) {
    Storage storage = SHUFFLING.get(configuration).reading().storage();
    return Arrays.stream(TASKS.get(configuration))
        .<InputSplit>map(task -> new TaskSplit(task, storage))
        .toList();
  }

  /** A copy of a configuration with only what the reader of a split needs. */
  static Configuration withoutTasks(Configuration configuration) {
    Configuration copy = new Configuration(configuration);
    copy.unset(TASKS.name());
    return copy;
  }

  @Override
  public RecordReader<Integer, Block> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new BlockReader(SHUFFLING.get(context.getConfiguration()), ((TaskSplit) split).task);
  }

  /** A task, as Hadoop wants a split to be. */
  public static final class TaskSplit extends InputSplit implements Writable {
    private Task task;

    /** As with Hadoop's own splits, the hosts are for whoever schedules it, and do not travel. */
    private final @Nullable Storage storage;

    public TaskSplit() {
      this(new Task(0, List.of()), null);
    }

    TaskSplit(Task task, @Nullable Storage storage) {
      this.task = task;
      this.storage = storage;
    }

    @Override
    public long getLength() {
      return Split.storedBytes(task.splits());
    }

    @Override
    public String[] getLocations() throws IOException {
      return storage == null ? new String[0] : Hosts.of(storage, task).toArray(String[]::new);
    }

    @Override
    public void write(DataOutput out) throws IOException {
      byte[] bytes = SerializableUtils.serializeToByteArray(task);
      out.writeInt(bytes.length);
      out.write(bytes);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      task = (Task) SerializableUtils.deserializeFromByteArray(bytes, "task");
    }
  }

  private static final class BlockReader extends RecordReader<Integer, Block> {
    private final Deque<KV<Integer, Block>> ready = new ArrayDeque<>();
    private final Shuffling.Run run;
    private KV<Integer, Block> current = KV.of(0, Block.EMPTY);
    private boolean more = true;

    BlockReader(Shuffling shuffling, Task task) {
      this.run = shuffling.new Run(task, ready::add);
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public boolean nextKeyValue() throws IOException {
      while (ready.isEmpty() && more) {
        more = run.step();
      }
      if (ready.isEmpty()) {
        return false;
      }
      current = ready.remove();
      return true;
    }

    @Override
    public Integer getCurrentKey() {
      return current.getKey();
    }

    @Override
    public Block getCurrentValue() {
      return current.getValue();
    }

    @Override
    public float getProgress() {
      return more ? 0 : 1;
    }

    @Override
    public void close() throws IOException {
      run.close();
    }
  }
}
