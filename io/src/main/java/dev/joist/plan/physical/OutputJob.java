package dev.joist.plan.physical;

import dev.joist.Quantities;
import dev.joist.codec.Codec;
import dev.joist.format.Layout;
import dev.joist.sink.DatasetOutput;
import dev.joist.sink.Destination;

/**
 * A job, and where it writes.
 *
 * @param description the output as a summary shows it
 */
public record OutputJob(Job job, Destination destination, String description) {
  /** An output of files, which the summary calls {@code name}. */
  public static OutputJob of(Job job, Destination destination, String name) {
    Layout layout = job.format().layout();
    Integer parts = job.partitions();
    return new OutputJob(
        job,
        destination,
        "%s (%s%s%s)"
            .formatted(
                name,
                layout.format().word(),
                layout.codec() == Codec.NONE ? "" : ", " + layout.codec().word(),
                destination instanceof DatasetOutput && parts != null
                    ? ", " + Quantities.count(parts, "part")
                    : ""));
  }
}
