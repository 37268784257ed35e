package dev.joist.plan.physical;

import dev.joist.engine.Counters;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import java.io.IOException;
import java.util.Optional;

/**
 * A way to do without a join's job: a small one keeps its held input, and the job that wants its
 * result reads the streamed input through a step that looks each row up.
 */
public interface Fusion {
  /** The place of the held input among the join's two. */
  int heldInput();

  /** The job that keeps the held input. */
  Job build() throws IOException;

  /** The columns that it writes. */
  Schema built();

  /**
   * The rows that the join's job would have written; empty if the held rows turn out too large, or
   * to have a key twice.
   *
   * @param held what {@link #build} wrote
   * @param taken the memory that other such steps have already
   */
  Optional<Source> rows(FileTable held, long taken) throws IOException;

  /** Notes the likely causes of rows without a partner, after a job that may have read those. */
  void advise(Counters counters);
}
