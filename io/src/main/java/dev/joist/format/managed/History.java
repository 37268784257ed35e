package dev.joist.format.managed;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inspect} tells of a managed table, beyond its columns and files.
 *
 * @param format such as {@code iceberg v2}
 * @param snapshots the oldest first
 */
public record History(
    String format, @Nullable String partitioning, @Nullable String order, List<Entry> snapshots) {

  /** One snapshot, with the tags and branches that name it. */
  public record Entry(String id, Instant time, String operation, List<String> names) {}
}
