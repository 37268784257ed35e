package dev.joist.output;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Where a job's partitions go. Nothing is visible there until {@link #commit}. */
public interface Destination extends Serializable {
  /** On the client, before the job: refuses a target that cannot be written, and makes room. */
  void prepare() throws IOException;

  /** Starts an attempt at a partition. Attempts never touch each other's files. */
  PartWriter open(int partition) throws IOException;

  /** Publishes the attempts that gave these receipts, which are in order. Safe to repeat. */
  void commit(List<Receipt> receipts) throws IOException;

  /** On the client, after a job that failed or was cancelled: removes all that it wrote. */
  void abort() throws IOException;
}
