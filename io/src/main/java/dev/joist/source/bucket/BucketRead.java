package dev.joist.source.bucket;

import dev.joist.source.read.Split;
import java.io.Serializable;
import java.util.List;

/**
 * One run of a part, and the tasks that read it: those from {@code firstTask} to {@code lastTask},
 * in steps of {@code step}. Every key in the part must belong to one of them.
 */
record BucketRead(
    int input, List<Split> splits, boolean isSorted, int firstTask, int lastTask, int step)
    implements Serializable {
  boolean isReadBy(int task) {
    return task >= firstTask && task <= lastTask && (task - firstTask) % step == 0;
  }

  int readers() {
    return (lastTask - firstTask) / step + 1;
  }
}
