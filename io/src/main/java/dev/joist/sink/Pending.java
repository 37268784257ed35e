package dev.joist.sink;

import java.io.IOException;

/** An output that a job has yet to publish, with the client's steps before and after the job. */
public interface Pending {
  /** Before the job: refuses a target that cannot be written, and makes its staging folder. */
  void prepare() throws IOException;

  /**
   * Promises to {@link #abort} whatever the job's end. The note that it has published can then stay
   * until no restart is possible.
   */
  default void attend() throws IOException {}

  /** Says that the job will outlive this process, whose death must then not count as the job's. */
  default void disown() throws IOException {}

  /** After the job: removes all that it wrote and did not publish. */
  void abort() throws IOException;

  /**
   * In place of {@link #prepare}, for a pipeline that is only being built and may never run: it
   * creates nothing.
   */
  void prepareLater() throws IOException;
}
