package dev.joist.plan.execution;

import dev.joist.format.Format;
import dev.joist.plan.physical.Assembly;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.OutputJob;
import dev.joist.sink.DatasetOutput;
import dev.joist.sink.Publication;
import dev.joist.sink.Results;
import dev.joist.sink.WriteBlocks;
import java.util.Optional;

/** Applies a job with its commit. */
final class Writing {
  private Writing() {}

  static void apply(Assembly assembly, OutputJob planned, Publication.Before before) {
    Job job = planned.job();
    Optional<DatasetOutput> dataset = throughHadoop(planned);
    if (dataset.isPresent()) {
      job.steps()
          .apply(assembly, new WriteBlocks.Input(assembly.coders().partitions()))
          .apply("Write and commit", new WriteBlocks(dataset.get(), before));
    } else {
      job.steps()
          .apply(assembly, new Results.Stored(planned.destination()))
          .apply("Commit", new Publication(planned.destination(), before).step(job.partitions()));
    }
  }

  /** What the plan says of how the output is written, if there is anything to say. */
  static Optional<String> explain(OutputJob planned) {
    return throughHadoop(planned)
        .map(
            dataset ->
                "the parts are written through HadoopFormatIO, which shuffles the result to its tasks");
  }

  /**
   * The dataset, if {@code HadoopFormatIO} writes it. Its shuffle would undo any order of the rows.
   */
  private static Optional<DatasetOutput> throughHadoop(OutputJob planned) {
    Job job = planned.job();
    return job.traits().unordered()
            && job.format().layout().format().has(Format.Trait.HADOOP)
            && planned.destination() instanceof DatasetOutput dataset
        ? Optional.of(dataset)
        : Optional.empty();
  }
}
