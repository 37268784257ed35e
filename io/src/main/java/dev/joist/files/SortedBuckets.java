package dev.joist.files;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.join.JoinType;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.sort.SortPartitions;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.sequence.SequenceFormat;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.DatasetOutput;
import dev.joist.sink.Destination;
import dev.joist.sink.Publication;
import dev.joist.sink.Receipt;
import dev.joist.sink.Results;
import dev.joist.sink.WritePartition;
import dev.joist.source.bucket.BucketPlan;
import dev.joist.source.read.FileTable;
import dev.joist.storage.Storage;
import dev.joist.transforms.PartitionRecords;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PDone;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Writes hash buckets, each sorted, as {@code joist bucket} does; and joins two such datasets
 * without a shuffle, as {@code joist join --strategy bucket} does.
 *
 * <pre>{@code
 * orders.apply(SortedBuckets.write(OutputFolder.at("orders"), "customer:int"));
 * // In a later pipeline:
 * pipeline.apply(SortedBuckets.innerJoin(SortedBuckets.rows("orders"), SortedBuckets.rows("customers")));
 * }</pre>
 */
public final class SortedBuckets {
  private SortedBuckets() {}

  /**
   * Writes elements that have a Beam schema as CSV.
   *
   * @param key fields as on the command line: {@code name[:type]}, several joined by commas
   */
  public static <T> Write<T> write(OutputFolder folder, String key) {
    return new Write<>(folder, key, ElementRows::ofFields, null);
  }

  /** Writes SequenceFiles, in the buckets of Hadoop's HashPartitioner. */
  public static <K extends Writable, V extends Writable> Write<KV<K, V>> write(
      OutputFolder folder, Class<K> keyClass, Class<V> valueClass) {
    return new Write<>(
        folder,
        "key",
        input -> ElementRows.ofRecords(SequenceFormat.SEQ, keyClass, valueClass),
        null);
  }

  /** A bucketed or sorted dataset of any format. A row is its text, by the columns' names. */
  public static Source<Map<String, String>> rows(String path) {
    return new Source<>(path, ElementSource::ofRows, Map.of());
  }

  /** A bucketed or sorted dataset of keys and values. */
  public static <K extends Writable, V extends Writable> Source<KV<K, V>> records(
      String path, Class<K> keyClass, Class<V> valueClass) {
    return new Source<>(
        path,
        table -> {
          if (!table.schema().hasWritables()) {
            throw new UsageException(
                path + " holds a table, not keys and values; read it with SortedBuckets.rows");
          }
          return ElementSource.ofRecords(table, keyClass, valueClass);
        },
        Map.of());
  }

  /** Each pair of rows whose keys, as the two manifests name them, are equal. */
  public static <L, R> PTransform<PBegin, PCollection<KV<L, R>>> innerJoin(
      Source<L> left, Source<R> right) {
    return new JoinElements<>(
        JoinType.INNER, left, right, JoinElements.Side.always(), JoinElements.Side.always());
  }

  /** Each pair, and each left row that has no match. */
  public static <L, R> PTransform<PBegin, PCollection<KV<L, Optional<R>>>> leftJoin(
      Source<L> left, Source<R> right) {
    return new JoinElements<>(
        JoinType.LEFT, left, right, JoinElements.Side.always(), JoinElements.Side.maybe());
  }

  /** Each pair, and each row of either side that has no match. */
  public static <L, R> PTransform<PBegin, PCollection<KV<Optional<L>, Optional<R>>>> fullJoin(
      Source<L> left, Source<R> right) {
    return new JoinElements<>(
        JoinType.FULL, left, right, JoinElements.Side.maybe(), JoinElements.Side.maybe());
  }

  /** One side of a join. */
  public static final class Source<T> {
    private final String path;
    private final Function<FileTable, ElementSource<T>> typing;
    final Map<String, String> settings;

    private Source(
        String path, Function<FileTable, ElementSource<T>> typing, Map<String, String> settings) {
      this.path = path;
      this.typing = typing;
      this.settings = settings;
    }

    /** Puts these Hadoop settings over those of {@code HADOOP_CONF_DIR}. */
    public Source<T> withSettings(Map<String, String> hadoop) {
      return new Source<>(path, typing, Map.copyOf(hadoop));
    }

    ElementSource<T> open() {
      return typing.apply(ElementSource.open(Storage.fromEnvironment(settings), path));
    }

    @Override
    public String toString() {
      return path;
    }
  }

  /** Writes a bounded collection as buckets. */
  public static final class Write<T> extends PTransform<PCollection<T>, PDone> {
    private final transient OutputFolder folder;
    private final String key;
    private final transient Function<PCollection<T>, ElementRows<T>> typing;
    private final @Nullable Integer buckets;

    private Write(
        OutputFolder folder,
        String key,
        Function<PCollection<T>, ElementRows<T>> typing,
        @Nullable Integer buckets) {
      super("SortedBuckets.Write");
      this.folder = folder;
      this.key = key;
      this.typing = typing;
      this.buckets = buckets;
    }

    /** Writes so many buckets. By default, a power of two that suits the data. */
    public Write<T> withBuckets(int count) {
      return new Write<>(folder, key, typing, Limits.checkPartitions(count));
    }

    @Override
    public PDone expand(PCollection<T> input) {
      ElementRows<T> elements = typing.apply(input);
      Schema schema = elements.schema();
      OutputPlan output = folder.plan(schema);
      RowKey rowKey = output.bucketKey(RowKey.of(schema, KeyColumn.parseList(key)));
      Partitioning hash = BucketPlan.hashFor(output, rowKey);
      RowFormat format = output.rows(rowKey, hash);
      PCollectionList<KV<Integer, Block>> blocks =
          input.apply(
              "Partition",
              new PartitionRecords<>(
                  new ElementEncoder<>(elements, rowKey, format),
                  buckets,
                  count -> hash.buckets(rowKey, count)));
      Destination destination = new DatasetOutput(folder.prepare(), format, Map.of());
      blocks
          .apply(
              "Sort and write",
              new SortPartitions<>(
                  rowKey.order(),
                  BlockCompression.NONE,
                  new WritePartition<>(
                      new Results.Stored(destination),
                      WritePartition.Work.through(RecordStage.NONE)),
                  Receipt.coder()))
          .apply("Commit", new Publication(destination).step(null));
      return PDone.in(input.getPipeline());
    }

    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      builder
          .add(DisplayData.item("path", String.valueOf(folder)))
          .add(DisplayData.item("key", key))
          .addIfNotNull(DisplayData.item("buckets", buckets));
    }
  }
}
