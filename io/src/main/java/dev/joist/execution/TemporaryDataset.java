package dev.joist.execution;

import dev.joist.commit.DatasetOutput;
import dev.joist.commit.Staging;
import dev.joist.format.OpenedFile;
import dev.joist.manifest.Dataset;
import dev.joist.manifest.Manifest;
import dev.joist.options.ReadOptions;
import dev.joist.planner.Job;
import dev.joist.planner.Planned;
import dev.joist.scan.FileTable;
import dev.joist.scan.TableFile;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import dev.joist.workspace.Workspace;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Where a job leaves its rows for later ones. It is gone when the run ends. */
final class TemporaryDataset {
  static final String DESCRIPTION = "a temporary dataset";

  private final Storage storage;
  private final Job job;
  private final Path folder;

  TemporaryDataset(Workspace workspace, Job job) throws IOException {
    this.storage = workspace.storage();
    this.job = job;
    this.folder = new Path(workspace.newFolder("the result of an earlier job"), "rows");
  }

  Planned planned() {
    return new Planned(
        job,
        new DatasetOutput(
            new Staging(storage, folder, Staging.Existing.REFUSE), job.format(), Map.of()),
        DESCRIPTION);
  }

  /** The rows, of this schema, once the job has ended. */
  FileTable read(Schema schema) throws IOException {
    Manifest stored = Manifest.read(storage, folder).orElseThrow();
    Manifest manifest = new Manifest(stored.job(), job.format().layout(), stored.parts());
    return FileTable.of(
        schema,
        Dataset.open(storage, folder, manifest, ReadOptions.DEFAULT).parts().stream()
            .map(OpenedFile::data)
            .toList(),
        TableFile.Access.PLAIN);
  }
}
