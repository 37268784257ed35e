package dev.joist.source.bucket;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.joist.core.row.ValueKeys;
import dev.joist.format.Partitioning;
import dev.joist.format.managed.FileFacts;
import dev.joist.format.managed.ManagedFile;
import dev.joist.format.managed.TableField;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Split;
import dev.joist.source.read.Splitting;
import dev.joist.source.read.TableFile;
import dev.joist.source.step.RowStep;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The buckets of a managed table whose files are each within one bucket of a key's column. A bucket
 * may have many files, from other partitions and commits, and they need not be sorted.
 */
public final class ManagedBuckets {
  /** The files of one bucket that are merged where they lie, and so are open at once. */
  private static final int MAX_MERGED_FILES = 16;

  /** Each bucket is a task, whether or not it has rows. */
  private static final int MAX_BUCKETS = 1 << 16;

  private ManagedBuckets() {}

  /** Whether all of a table's files are managed. */
  public static boolean areManaged(FileTable table) {
    return !table.files().isEmpty()
        && table.files().stream().allMatch(file -> file.data() instanceof ManagedFile);
  }

  /** The buckets of the first of a key's columns that has any. That column leads their key. */
  public static Optional<Buckets> of(FileTable table, RowKey key, Splitting splitting) {
    for (RowKey.Field field : key.fields()) {
      int count = commonCount(table, field);
      if (count > 1 && count <= MAX_BUCKETS) {
        RowKey.Field hashed =
            new RowKey.Field(
                field.index(), field.column(), ValueKeys.parserOf(field.column().type()), false);
        RowKey stored =
            new RowKey(
                Stream.concat(
                        Stream.of(hashed),
                        key.fields().stream().filter(other -> other.index() != field.index()))
                    .toList(),
                null);
        return Optional.of(
            new Buckets(stored, Partitioning.MURMUR3, buckets(table, stored, count, splitting)));
      }
    }
    return Optional.empty();
  }

  /** The greatest count that divides that of every file; 0 if some file has none. */
  private static int commonCount(FileTable table, RowKey.Field field) {
    BigInteger common = BigInteger.ZERO;
    for (TableFile file : table.files()) {
      Optional<FileFacts.Bucket> bucket = bucketOf(file, field);
      if (bucket.isEmpty()) {
        return 0;
      }
      common = common.gcd(BigInteger.valueOf(bucket.get().count()));
    }
    return common.intValue();
  }

  private static Optional<FileFacts.Bucket> bucketOf(TableFile file, RowKey.Field field) {
    return storedId(file, field).map(managed(file).facts().buckets()::get);
  }

  /** The id of the stored field whose very values and type a column has. */
  private static Optional<Integer> storedId(TableFile file, RowKey.Field field) {
    int place = RowStep.sourceOf(file.steps(), field.index());
    List<TableField> fields = managed(file).table().fields();
    return place >= 0
            && place < fields.size()
            && fields.get(place).type().equals(field.column().type())
        ? Optional.of(fields.get(place).id())
        : Optional.empty();
  }

  private static ManagedFile managed(TableFile file) {
    return (ManagedFile) file.data();
  }

  private static List<Buckets.Bucket> buckets(
      FileTable table, RowKey key, int count, Splitting splitting) {
    List<List<List<Split>>> files =
        Stream.<List<List<Split>>>generate(ArrayList::new).limit(count).toList();
    for (List<Split> splits :
        table.splits(splitting).stream()
            .collect(groupingBy(split -> managed(split.file()), LinkedHashMap::new, toList()))
            .values()) {
      int number = bucketOf(splits.get(0).file(), key.fields().get(0)).orElseThrow().number();
      files.get(Math.floorMod(number, count)).add(splits);
    }
    return files.stream().map(each -> bucket(each, key)).toList();
  }

  /** The largest sorted files are runs of their own. All others are sorted together. */
  private static Buckets.Bucket bucket(List<List<Split>> files, RowKey key) {
    List<Buckets.Run> runs = new ArrayList<>();
    List<Split> rest = new ArrayList<>();
    files.sort(Comparator.comparingLong(splits -> -Split.storedBytes(splits)));
    for (List<Split> splits : files) {
      if (runs.size() < MAX_MERGED_FILES && isSorted(splits.get(0).file(), key)) {
        runs.add(new Buckets.Run(splits, true));
      } else {
        rest.addAll(splits);
      }
    }
    if (!rest.isEmpty()) {
      rest.sort(Comparator.comparingInt(Split::number));
      runs.add(new Buckets.Run(rest, false));
    }
    runs.sort(Comparator.comparingInt(run -> run.splits().get(0).number()));
    return Buckets.Bucket.of(runs);
  }

  /** A column that is constant in a file may stand anywhere in its order. */
  private static boolean isSorted(TableFile file, RowKey key) {
    FileFacts facts = managed(file).facts();
    List<Integer> order =
        facts.order().stream().filter(id -> !facts.constants().containsKey(id)).toList();
    int next = 0;
    for (RowKey.Field field : key.fields()) {
      Optional<Integer> id = storedId(file, field);
      boolean inOwnOrder =
          !field.descending()
              && Objects.equals(field.type(), ValueKeys.parserOf(field.column().type()));
      if (id.isEmpty() || !inOwnOrder) {
        return false;
      }
      if (!facts.constants().containsKey(id.get())
          && (next == order.size() || !order.get(next++).equals(id.get()))) {
        return false;
      }
    }
    return true;
  }
}
