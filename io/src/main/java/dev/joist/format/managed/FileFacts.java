package dev.joist.format.managed;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a table's metadata says of one file. Fields are known by their ids.
 *
 * @param rows with the deleted ones; negative if that is not known
 * @param constants the values of its partition
 * @param numberings for long columns that count its rows
 * @param buckets where all values of a field lie in one of Iceberg's buckets
 * @param order the fields by which its rows are said to ascend
 */
public record FileFacts(
    long rows,
    Map<Integer, Constant> constants,
    Map<Integer, Numbering> numberings,
    Map<Integer, Bucket> buckets,
    List<Integer> order,
    List<Deletes> deletes)
    implements Serializable {

  /** Where a file has no value of its own, it is {@code first + step *} the row's position. */
  public record Numbering(long first, long step) implements Serializable {}

  /** One of {@code count} buckets, from 0. */
  public record Bucket(int number, int count) implements Serializable {}

  public static FileFacts of(long rows, Map<Integer, Constant> constants, List<Deletes> deletes) {
    return new FileFacts(rows, constants, Map.of(), Map.of(), List.of(), deletes);
  }

  /** Whether a reader must know where in the file each row is. */
  boolean needPositions() {
    return !numberings.isEmpty() || deletes.stream().anyMatch(each -> each.fields().isEmpty());
  }
}
