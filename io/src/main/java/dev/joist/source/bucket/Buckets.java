package dev.joist.source.bucket;

import dev.joist.core.bytes.Slice;
import dev.joist.format.OpenedFile;
import dev.joist.format.Part;
import dev.joist.format.Partitioning;
import dev.joist.format.manifest.Dataset;
import dev.joist.format.manifest.PartFile;
import dev.joist.schema.RowKey;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Split;
import dev.joist.source.read.Splitting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A table as sorted parts that share its keys out in a known way.
 *
 * @param key what the parts are sorted by
 */
public record Buckets(RowKey key, Partitioning partitioning, List<Bucket> buckets) {
  /** Some splits, whose rows are in the key's order from first to last, or else must be sorted. */
  public record Run(List<Split> splits, boolean isSorted) {}

  /**
   * One part. Only range partitions need the keys.
   *
   * @param runs none, if the part is known to be empty
   * @param last the highest key; null if it is only known to be below the next part's first
   */
  public record Bucket(Slice first, @Nullable Slice last, List<Run> runs) {
    /** A part that is sorted as a whole. */
    public Bucket(List<Split> splits, Slice first, @Nullable Slice last) {
      this(first, last, splits.isEmpty() ? List.of() : List.of(new Run(splits, true)));
    }

    static Bucket of(List<Run> runs) {
      return new Bucket(new Slice(), null, runs);
    }

    public List<Split> splits() {
      return runs.stream().flatMap(run -> run.splits().stream()).toList();
    }

    long bytes() {
      return Split.storedBytes(splits());
    }
  }

  public long bytes() {
    return buckets.stream().mapToLong(Bucket::bytes).sum();
  }

  /** The buckets that a table's manifest promises, if it is one dataset and has a key. */
  public static Optional<Buckets> ofDataset(FileTable table, Splitting splitting) {
    Dataset dataset = table.dataset();
    if (dataset == null || dataset.layout().partitioning() == Partitioning.NONE) {
      return Optional.empty();
    }
    RowKey key = dataset.layout().rowKey(table.schema());
    if (key.isRetired()) {
      return Optional.empty();
    }
    for (RowKey.Field field : key.fields()) {
      // A further --null changes which values are missing, and so where they belong.
      if (!field.column().nulls().equals(dataset.layout().columns().get(field.index()).nulls())) {
        return Optional.empty();
      }
    }
    Map<Path, List<Split>> splits = byFile(table, splitting);
    List<Bucket> buckets = new ArrayList<>();
    for (OpenedFile opened : dataset.parts()) {
      PartFile file = (PartFile) opened.data();
      Part part = file.part();
      buckets.add(
          new Bucket(
              part.records() == 0 ? List.of() : splits.getOrDefault(file.path(), List.of()),
              Slice.of(part.firstKeyBytes()),
              Slice.of(part.lastKeyBytes())));
    }
    return Optional.of(new Buckets(key, dataset.layout().partitioning(), buckets));
  }

  static Map<Path, List<Split>> byFile(FileTable table, Splitting splitting) {
    return table.splits(splitting).stream()
        .collect(Collectors.groupingBy(split -> split.file().data().path()));
  }
}
