package dev.joist.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.table.Report;
import dev.joist.table.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --report} writes on the local disk: JSON for a scheduler, or a web page for a person.
 */
final class ReportFile {
  private static final String START = "{\n  \"status\"";

  private final Path file;

  /**
   * Refuses a place that cannot be written, and empties an earlier report, which a kill would
   * otherwise leave to speak for this run.
   */
  ReportFile(Path named) throws IOException {
    this.file = named;
    Path folder = checkPlace();
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new UsageException("--report " + file + " cannot be written: permission denied");
    }
    if (Files.exists(file)) {
      Files.write(file, new byte[0]);
    }
  }

  /** Refuses a place that holds anything but an earlier report, and returns its folder. */
  private Path checkPlace() throws IOException {
    Path real = Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
    Path folder = requireNonNullElse(real.getParent(), real);
    if (!Files.isDirectory(folder)) {
      throw new UsageException("--report " + file + ": there is no such folder");
    }
    if (Files.exists(folder.resolve("_manifest.json"))) {
      throw new UsageException("--report " + file + " is inside a dataset; choose another place");
    }
    if (Files.exists(file) && !isReport()) {
      throw new UsageException(
          "--report " + file + " exists, and is not an earlier report; choose another name");
    }
    return folder;
  }

  private boolean isReport() throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(ReportPage.START.length()), UTF_8);
      return start.isEmpty() || start.startsWith(START) || start.equals(ReportPage.START);
    }
  }

  void write(Report report, double seconds) throws IOException {
    write(report, null, null, seconds);
  }

  void writeFailure(Session session, Throwable failure, double seconds) throws IOException {
    write(
        session.report(),
        session.inUsersTerms(Failures.text(failure)),
        JoistException.behind(failure).map(JoistException::step).orElse(null),
        seconds);
  }

  private void write(Report report, @Nullable String error, @Nullable String step, double seconds)
      throws IOException {
    // The job may have put its output there.
    checkPlace();
    boolean isPage = file.toString().matches("(?is).*\\.html?");
    Files.writeString(
        file,
        isPage ? ReportPage.of(report, error, step, seconds) : json(report, error, step, seconds));
  }

  private static String json(
      Report report, @Nullable String error, @Nullable String step, double seconds)
      throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode json =
        mapper
            .createObjectNode()
            .put("status", error == null ? "done" : "failed")
            .put("error", error)
            .put("step", step)
            .put("rowsIn", report.rowsIn())
            .put("rowsOut", report.rowsOut())
            .put("rejected", report.rejected());
    Report.Merged merged = report.merged();
    if (merged != null) {
      json.put("inserted", merged.inserted())
          .put("updated", merged.updated())
          .put("deleted", merged.deleted())
          .put("stale", merged.stale());
    }
    report.notes().forEach(json.putArray("notes")::add);
    report.plan().forEach(json.putArray("plan")::add);
    ArrayNode jobs = json.putArray("jobs");
    for (Report.Job job : report.jobs()) {
      ObjectNode own = jobs.addObject().put("title", job.title()).put("step", job.step());
      job.after().forEach(own.putArray("after")::add);
      own.put("output", job.output())
          .put("published", job.published())
          .put("rowsIn", job.rowsIn())
          .put("rowsOut", job.rowsOut())
          .put("bytesOut", job.bytesOut())
          .put("seconds", rounded(job.seconds()))
          .put("parts", job.parts());
      job.partBytes().forEach(own.putArray("partBytes")::add);
    }
    json.put("seconds", rounded(seconds));
    return mapper.writerWithDefaultPrettyPrinter().writeValueAsString(json) + "\n";
  }

  private static double rounded(double seconds) {
    return (double) Math.round(seconds * 1000) / 1000;
  }
}
