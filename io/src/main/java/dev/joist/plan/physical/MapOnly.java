package dev.joist.plan.physical;

import dev.joist.Limits;
import dev.joist.core.block.Block;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.join.BroadcastJoin;
import dev.joist.core.join.JoinTable;
import dev.joist.core.key.KeyHash;
import dev.joist.core.step.Step;
import dev.joist.sink.Results;
import dev.joist.source.read.BlockFile;
import dev.joist.source.read.Reading;
import dev.joist.source.read.RunTimeFilter;
import dev.joist.source.read.TableFile;
import dev.joist.source.read.TableScan;
import dev.joist.source.read.Task;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * An input that is not shuffled: each piece of it is read and written within one element. A piece
 * is a task of a stored source, or else a block.
 */
public final class MapOnly {
  private final KeyedInput keyedInput;
  private final List<Task> tasks;
  private @Nullable Filters filters;

  /** Makes the filter that some held rows give a scan. */
  @FunctionalInterface
  public interface Filters extends Serializable {
    RunTimeFilter of(JoinTable held);
  }

  /** Tasks are of about {@code bytes}, if that leaves no slot idle. */
  public MapOnly(Planning planning, KeyedInput keyedInput, long bytes) {
    this.keyedInput = keyedInput;
    this.tasks = planning.tasks(keyedInput.splits(), bytes);
  }

  /** Lets the held rows of a broadcast join filter its tasks. */
  public void filterBy(Filters byHeldRows) {
    filters = byHeldRows;
  }

  /**
   * The number of pieces. It is null for blocks, whose number is not known in advance, so that
   * their results can only go to a later step and not into numbered parts.
   */
  public @Nullable Integer count() {
    return keyedInput.source().isStored() ? Integer.valueOf(tasks.size()) : null;
  }

  /** What is applied to the pieces, whichever kind they are. */
  public interface Use<T> {
    <P> PCollection<T> apply(PCollection<P> pieces, BroadcastJoin.StreamedSide<P> records);
  }

  public <T> PCollection<T> apply(Assembly assembly, Use<T> use) {
    return keyedInput.source().isStored()
        ? use.apply(
            assembly.pipeline().apply("Tasks", Task.deal(tasks)),
            new OfTask(keyedInput.reading(), filters))
        : use.apply(
            keyedInput.flow(assembly),
            new OfBlock(keyedInput.reading(), keyedInput.source().table().files().get(0)));
  }

  /** Writes each piece as a partition. */
  <T> PCollection<T> copy(Assembly assembly, Results<T> results) {
    return apply(
        assembly,
        new Use<T>() {
          @Override
          public <P> PCollection<T> apply(
              PCollection<P> pieces, BroadcastJoin.StreamedSide<P> records) {
            return pieces
                .apply("Read and write", Step.of(copying(records, results)))
                .setCoder(results.coder(assembly.blocks()));
          }
        });
  }

  private static <P, T> Step.Work<P, T> copying(
      BroadcastJoin.StreamedSide<P> records, Results<T> results) {
    return (piece, out) -> {
      try (Results.Partition part = results.open(records.partition(piece), out)) {
        part.finish(records.read(piece, part));
      }
    };
  }

  private record OfTask(Reading reading, @Nullable Filters filters)
      implements BroadcastJoin.StreamedSide<Task> {
    @Override
    public int partition(Task task) {
      return task.number();
    }

    @Override
    public Tally read(Task task, RecordSink out) throws IOException {
      try (TableScan scan = reading.scan(task.splits())) {
        return scan.drainTo(out);
      }
    }

    @Override
    public Tally read(Task task, JoinTable held, RecordSink out) throws IOException {
      try (TableScan scan = reading.scan(task.splits())) {
        if (filters != null) {
          scan.filterBy(filters.of(held));
        }
        return scan.drainTo(out);
      }
    }
  }

  private record OfBlock(Reading reading, TableFile file)
      implements BroadcastJoin.StreamedSide<Block> {
    @Override
    public int partition(Block block) {
      return KeyHash.bucket(KeyHash.of(block.array(), 0, block.size()), Limits.PARTITIONS);
    }

    @Override
    public Tally read(Block block, RecordSink out) throws IOException {
      try (TableScan scan = reading.scan(List.of())) {
        BlockFile.append(file, block, scan);
        return scan.drainTo(out);
      }
    }
  }
}
