package dev.joist.sink;

import java.io.Serializable;
import java.util.Set;

/**
 * Which partition folders of an existing table a job removes. Each is the path of an innermost
 * folder relative to the table, such as {@code year=2024/month=05}.
 */
@FunctionalInterface
public interface FolderChoice extends Serializable {
  /** Only the folders that get rows are replaced. */
  FolderChoice NONE = (written, existing) -> Set.of();

  /**
   * The folders that go although no rows were written to them. It is asked while the table is
   * locked, and may throw to refuse the commit.
   */
  Set<String> removed(Set<String> written, Set<String> existing);
}
