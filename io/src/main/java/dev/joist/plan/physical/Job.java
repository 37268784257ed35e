package dev.joist.plan.physical;

import dev.joist.engine.Counters;
import dev.joist.format.RowFormat;
import dev.joist.sink.Results;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the data, planned and ready to be built.
 *
 * @param title what it does to its input, as in "sorted by id"
 * @param plan what it will do and why, a sentence an item
 * @param heldBytes an estimate of what it shuffles or broadcasts
 * @param partitions how many parts it writes; null if that is planned while it runs
 */
public record Job(
    String title,
    List<String> plan,
    List<Source> inputs,
    Estimate heldBytes,
    @Nullable Integer partitions,
    RowFormat format,
    Steps steps,
    Traits traits) {
  /** A size that may cost a sample, and so is found only if it is asked for. */
  @FunctionalInterface
  public interface Estimate {
    double get() throws IOException;
  }

  /** Applies everything before the commit. */
  public interface Steps {
    <T> PCollection<T> apply(Assembly assembly, Results<T> results);
  }

  /** Adds to the summary of a job that has ended, a line at a time with its label. */
  @FunctionalInterface
  public interface Epilogue {
    void tell(Counters counters, BiConsumer<String, String> lines);
  }

  /**
   * What only some jobs have.
   *
   * @param extras small files for a dataset, by name
   * @param unordered whether its rows may be shuffled once more on their way out
   * @param fusion a way to have the job that reads its result do its work
   */
  public record Traits(
      Map<String, byte[]> extras, Epilogue epilogue, boolean unordered, @Nullable Fusion fusion) {
    public static final Traits NONE = new Traits(Map.of(), (counters, lines) -> {}, false);

    public Traits(Map<String, byte[]> extras, Epilogue epilogue, boolean unordered) {
      this(extras, epilogue, unordered, null);
    }
  }

  public Job with(Epilogue epilogue) {
    return with(new Traits(traits.extras, epilogue, traits.unordered, traits.fusion));
  }

  public Job with(Fusion fusion) {
    return with(new Traits(traits.extras, traits.epilogue, traits.unordered, fusion));
  }

  /** This job with another title, and a further sentence in its plan. */
  public Job described(String otherTitle, String sentence) {
    return new Job(
        otherTitle,
        Stream.concat(plan.stream(), Stream.of(sentence)).toList(),
        inputs,
        heldBytes,
        partitions,
        format,
        steps,
        traits);
  }

  public Job with(Traits others) {
    return new Job(title, plan, inputs, heldBytes, partitions, format, steps, others);
  }

  /** The stored size of its input. */
  public long readBytes() {
    return inputs.stream().mapToLong(input -> input.table().storedBytes()).sum();
  }
}
