package dev.joist.plan.physical;

import dev.joist.Quantities;
import dev.joist.core.sort.PartitionConsumer;
import dev.joist.sink.Results;
import dev.joist.source.bucket.BucketPlan;
import dev.joist.source.bucket.MergeParts;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.PCollection;

/**
 * The data path of every stage that merges: the inputs that are sorted parts are read where they
 * lie, and only the others are shuffled.
 */
public record Merging(BucketPlan tasks, List<KeyedInput> keyedInputs) {
  /** What is done with each task's records, whichever kind of results it gives. */
  public interface Writer {
    <T> PartitionConsumer<T> to(Results<T> results);
  }

  List<KeyedInput> shuffled() {
    return IntStream.range(0, keyedInputs.size())
        .filter(input -> !tasks.merges(input))
        .mapToObj(keyedInputs::get)
        .toList();
  }

  /** The plan's sentence on what is shuffled. */
  public String reason() {
    return shuffled().isEmpty()
        ? "the inputs are sorted parts of this key, so nothing is shuffled"
        : "only %s is shuffled, into the sorted parts of the rest"
            .formatted(KeyedInput.names(shuffled()));
  }

  /** The plan's sentence on the tasks. */
  public String layout() {
    return Quantities.count(tasks.partitions(), "merge")
        + " of "
        + tasks.partitioning().word()
        + " partitions";
  }

  public Job.Steps steps(Writer writer) {
    return new Job.Steps() {
      @Override
      public <T> PCollection<T> apply(Assembly assembly, Results<T> results) {
        return KeyedInput.routed(assembly, shuffled(), tasks, tasks.key().order())
            .apply(
                "Merge and write",
                new MergeParts<>(
                    tasks,
                    keyedInputs.stream().map(KeyedInput::reading).toList(),
                    assembly.compression(),
                    writer.to(results),
                    results.coder(assembly.blocks())));
      }
    };
  }
}
