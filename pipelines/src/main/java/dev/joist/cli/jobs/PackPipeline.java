package dev.joist.cli.jobs;

import dev.joist.table.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code joist pack}. */
@Command(
    name = "pack",
    description =
        "Pack every file under a folder into SequenceFile records: (relative path, bytes).",
    footer = "%nExample: joist pack scans --codec zstd -o scans.seq")
public final class PackPipeline extends PipelineCommand {
  @Parameters(paramLabel = "FOLDER", description = "A local folder or an hdfs:// URI.")
  private String folder;

  @Option(
      names = "--follow-links",
      order = 1,
      description = "Also pack what symbolic links lead to outside the folder.")
  private boolean followLinks;

  @Override
  protected Table table() {
    return followLinks ? Table.filesLinkedUnder(folder) : Table.filesUnder(folder);
  }
}
