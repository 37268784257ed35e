package dev.joist.plan.execution;

import dev.joist.format.OpenedFile;
import dev.joist.format.manifest.Dataset;
import dev.joist.format.manifest.Manifest;
import dev.joist.options.ReadOptions;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.OutputJob;
import dev.joist.plan.workspace.Workspace;
import dev.joist.schema.Schema;
import dev.joist.sink.DatasetOutput;
import dev.joist.sink.Staging;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where a job leaves its rows for later ones. It is gone when the run ends. */
final class TemporaryDataset {
  static final String DESCRIPTION = "a temporary dataset";

  private final Workspace workspace;
  private final Storage storage;
  private final Job job;
  private final Path folder;

  TemporaryDataset(Workspace workspace, Job job) throws IOException {
    this.workspace = workspace;
    this.storage = workspace.storage();
    this.job = job;
    this.folder = new Path(workspace.newFolder("the result of an earlier job"), "rows");
  }

  OutputJob planned() {
    return new OutputJob(
        job,
        new DatasetOutput(
            new Staging(storage, folder, Staging.Existing.REFUSE), job.format(), Map.of()),
        DESCRIPTION);
  }

  /** The rows, of this schema, once the job has ended. A bad one is said to come from the step. */
  FileTable read(Schema schema, @Nullable String step) throws IOException {
    Manifest stored = Manifest.read(storage, folder).orElseThrow();
    Manifest manifest = new Manifest(stored.job(), job.format().layout(), stored.parts());
    String name = "the result of " + (step == null ? "an earlier job" : "step " + step);
    stored.parts().forEach(part -> workspace.show(new Path(folder, part.name()), name));
    return FileTable.of(
        schema,
        Dataset.open(storage, folder, manifest, ReadOptions.DEFAULT).parts().stream()
            .map(OpenedFile::data)
            .toList(),
        TableFile.Access.PLAIN);
  }
}
