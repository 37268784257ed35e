package dev.joist.source.read;

import dev.joist.core.step.SerializedCoder;
import dev.joist.core.step.WorkItems;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/** Neighbouring splits that one slot reads in one go. */
public record Task(int number, List<Split> splits) implements Serializable {
  /** Opening a file costs about as much as reading this many bytes. */
  private static final long OPEN_BYTES = 64 << 10;

  /** A task lists its files, and must fit into one of a runner's messages. */
  private static final int MOST_SPLITS = 512;

  public Task {
    splits = List.copyOf(splits);
  }

  /** Tasks of about {@code bytes} stored bytes each; one that is empty, if there are no splits. */
  public static List<Task> group(List<Split> splits, long bytes) {
    List<Task> tasks = new ArrayList<>();
    int first = 0;
    long filled = 0;
    for (int i = 0; i < splits.size(); i++) {
      filled += Math.max(OPEN_BYTES, splits.get(i).range().length());
      if (filled >= bytes || i + 1 - first == MOST_SPLITS) {
        tasks.add(new Task(tasks.size(), splits.subList(first, i + 1)));
        first = i + 1;
        // The excess counts towards the next task, so that the last is no smaller than the rest.
        filled = Math.max(0, Math.min(filled - bytes, bytes - 1));
      }
    }
    if (first < splits.size() || tasks.isEmpty()) {
      tasks.add(new Task(tasks.size(), splits.subList(first, splits.size())));
    }
    return tasks;
  }

  /** The source that hands these tasks to the slots. */
  public static PTransform<PBegin, PCollection<Task>> deal(List<Task> tasks) {
    return WorkItems.of(tasks, SerializedCoder.of(Task.class));
  }
}
