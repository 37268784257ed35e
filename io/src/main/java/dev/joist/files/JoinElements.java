package dev.joist.files;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinType;
import dev.joist.core.step.Step;
import dev.joist.files.SortedBuckets.Source;
import dev.joist.options.JobOptions;
import dev.joist.options.JoinStrategy;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.execution.OnePipeline;
import dev.joist.plan.operator.join.JoinTables;
import dev.joist.plan.operator.join.Match;
import dev.joist.plan.operator.rows.Select;
import dev.joist.schema.KeyColumn;
import dev.joist.source.bucket.BucketPlan;
import dev.joist.source.bucket.Buckets;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Splitting;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.OptionalCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Has the planner join two datasets by the bucket strategy, and makes elements of the result. */
final class JoinElements<L, R, A, B> extends PTransform<PBegin, PCollection<KV<A, B>>> {
  private static final String LEFT = "joist_left_element";
  private static final String RIGHT = "joist_right_element";

  /** How one side appears in a result, and the coder of that. */
  record Side<T, OutT>(
      SerializableFunction<Optional<T>, OutT> shown,
      SerializableFunction<Coder<T>, Coder<OutT>> coder)
      implements Serializable {
    static <T> Side<T, T> always() {
      return new Side<>(Optional::orElseThrow, coder -> coder);
    }

    static <T> Side<T, Optional<T>> maybe() {
      return new Side<>(element -> element, OptionalCoder::of);
    }

    OutT read(ElementSource.Decoder<T> decoder, byte @Nullable [] element) {
      return shown.apply(Optional.ofNullable(element).map(Slice::of).map(decoder::decode));
    }
  }

  private final JoinType type;
  private final transient Source<L> left;
  private final transient Source<R> right;
  private final Side<L, A> first;
  private final Side<R, B> second;

  JoinElements(
      JoinType type, Source<L> left, Source<R> right, Side<L, A> first, Side<R, B> second) {
    super("SortedBuckets.Join");
    this.type = type;
    this.left = left;
    this.right = right;
    this.first = first;
    this.second = second;
  }

  @Override
  public PCollection<KV<A, B>> expand(PBegin begin) {
    ElementSource<L> lefts = left.open();
    ElementSource<R> rights = right.open();
    Plan join =
        new JoinTables(
            ElementColumn.reading(lefts, LEFT),
            ElementColumn.reading(rights, RIGHT),
            matches(buckets(lefts.table()), buckets(rights.table())),
            type,
            JoinStrategy.BUCKET);
    try {
      return OnePipeline.rows(
              begin.getPipeline(),
              storage(),
              new Select(join, LEFT + "," + RIGHT),
              JobOptions.DEFAULT)
          .apply("Decode", Step.of(decoding(lefts.decoder(), rights.decoder())))
          .setCoder(
              KvCoder.of(first.coder().apply(lefts.coder()), second.coder().apply(rights.coder())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Step.Work<Row, KV<A, B>> decoding(
      ElementSource.Decoder<L> lefts, ElementSource.Decoder<R> rights) {
    return (row, out) ->
        out.accept(KV.of(first.read(lefts, row.getBytes(0)), second.read(rights, row.getBytes(1))));
  }

  private static Buckets buckets(FileTable table) {
    return Buckets.ofDataset(table, Splitting.AUTO)
        .orElseThrow(
            () ->
                new UsageException(
                    table.schema().name()
                        + " is not a bucketed or sorted dataset; write it with SortedBuckets.write"));
  }

  /**
   * The keys of the manifests, column by column. The planner would shuffle a side that does not
   * fit, and this class promises not to.
   */
  private List<Match> matches(Buckets one, Buckets other) {
    List<KeyColumn> ours = one.key().written();
    List<KeyColumn> theirs = other.key().written();
    if (ours.size() != theirs.size() || !BucketPlan.canMerge(one, other)) {
      throw new UsageException(
          "%s has %s, but %s has %s; a merge needs one key type, one hash, and counts of which one divides the other"
              .formatted(left, describe(one), right, describe(other)));
    }
    return IntStream.range(0, ours.size())
        .mapToObj(
            i ->
                new Match(
                    ours.get(i).column(),
                    theirs.get(i).column(),
                    ours.get(i).type() != null ? ours.get(i).type() : theirs.get(i).type()))
        .toList();
  }

  private static String describe(Buckets buckets) {
    return "%d %s parts by %s"
        .formatted(
            buckets.buckets().size(), buckets.partitioning().word(), buckets.key().encoding());
  }

  /**
   * A job has one set of settings. The default file system has done its work once a path is opened.
   */
  private Storage storage() {
    Map<String, String> settings = new HashMap<>(left.settings);
    right.settings.forEach(
        (name, value) -> {
          if (!value.equals(settings.computeIfAbsent(name, unused -> value))
              && !name.equals("fs.defaultFS")) {
            throw new UsageException(
                "%s and %s differ in the setting %s, and a join can have only one value of it"
                    .formatted(left, right, name));
          }
        });
    return Storage.fromEnvironment(settings);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("type", type.name()))
        .add(DisplayData.item("left", String.valueOf(left)))
        .add(DisplayData.item("right", String.valueOf(right)));
  }
}
