package dev.joist.joining;

import static java.util.stream.Collectors.joining;

import dev.joist.block.Block;
import dev.joist.bucket.BucketJoin;
import dev.joist.bucket.BucketPlan;
import dev.joist.bucket.Buckets;
import dev.joist.bucket.MapReduceParts;
import dev.joist.command.Job;
import dev.joist.command.Summary;
import dev.joist.join.JoinShape;
import dev.joist.key.KeyParser;
import dev.joist.key.ValueParser;
import dev.joist.output.Receipt;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.table.Reading;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionList;
import org.jspecify.annotations.Nullable;

/** Finds the inputs that are sorted buckets of the join's key, and merges them where they lie. */
final class BucketStrategy {
  /** An input's buckets, and for each field of their key its place in the join's. */
  private record Found(int input, Buckets buckets, List<Integer> places) {
    String encoding() {
      return places + buckets.key().encoding();
    }
  }

  private final Pass pass;
  private final List<String> objections = new ArrayList<>();
  private final List<Long> bytes;
  private List<Found> found = List.of();
  private @Nullable BucketPlan plan;

  private BucketStrategy(Pass pass) {
    this.pass = pass;
    this.bytes = pass.sides().stream().map(side -> side.table().storedBytes()).toList();
  }

  static BucketStrategy of(Pass pass) throws IOException {
    BucketStrategy strategy = new BucketStrategy(pass);
    Map<String, List<Found>> byEncoding = new LinkedHashMap<>();
    for (int input = 0; input < pass.sides().size(); input++) {
      strategy
          .find(input)
          .ifPresent(
              each ->
                  byEncoding
                      .computeIfAbsent(each.encoding(), unused -> new ArrayList<>())
                      .add(each));
    }
    byEncoding.values().stream()
        .max(
            Comparator.comparingLong(
                same -> same.stream().mapToLong(each -> each.buckets().bytes()).sum()))
        .ifPresent(strategy::use);
    return strategy;
  }

  private void use(List<Found> same) {
    found = same;
    Map<Integer, Buckets> buckets = new TreeMap<>();
    same.forEach(each -> buckets.put(each.input(), each.buckets()));
    plan = BucketPlan.of(buckets, bytes, pass.jobs().sizing().slots());
  }

  private Optional<Found> find(int input) throws IOException {
    Side side = pass.sides().get(input);
    Buckets buckets = side.table().dataset() != null ? ofDataset(side) : ofMapReduce(side);
    if (buckets == null) {
      return Optional.empty();
    }
    List<RowKey.Field> wanted = side.key().fields();
    List<Integer> places =
        buckets.key().fields().stream()
            .map(
                stored ->
                    IntStream.range(0, wanted.size())
                        .filter(place -> matchesAlike(stored, wanted.get(place)))
                        .findFirst()
                        .orElse(-1))
            .toList();
    if (places.contains(-1) || Set.copyOf(places).size() != wanted.size()) {
      objections.add(
          "%s is keyed by %s, which is not the key and type of --on"
              .formatted(side.name(), KeyColumn.describe(buckets.key().written())));
      return Optional.empty();
    }
    return Optional.of(new Found(input, buckets, places));
  }

  private @Nullable Buckets ofDataset(Side side) {
    Optional<Buckets> buckets = Buckets.ofDataset(side.table(), pass.jobs().splitting());
    if (buckets.isEmpty()) {
      objections.add(
          side.name() + " is neither bucketed nor sorted, or was so with another --null");
    }
    return buckets.orElse(null);
  }

  private @Nullable Buckets ofMapReduce(Side side) throws IOException {
    RowKey key = side.key();
    KeyParser type = key.fields().get(0).type();
    if (key.fields().size() == 1 && (type == ValueParser.TEXT || type == ValueParser.INT)) {
      key = key.as(type == ValueParser.TEXT ? WritableType.ofText() : WritableType.ofLong());
    }
    if (key.hadoopType() == null) {
      objections.add(side.name() + " is not a dataset that joist bucket or joist sort wrote");
      return null;
    }
    MapReduceParts parts = new MapReduceParts(pass.jobs().storage(), side.table(), key);
    Optional<Buckets> buckets = parts.detect(pass.jobs().splitting());
    if (buckets.isEmpty()) {
      objections.add(side.name() + ": " + parts.objection());
    }
    return buckets.orElse(null);
  }

  /** Whether two fields are the same column, and find the same values equal. */
  private static boolean matchesAlike(RowKey.Field stored, RowKey.Field wanted) {
    KeyParser one = stored.encoding();
    KeyParser other = wanted.encoding();
    if (stored.index() != wanted.index() || one == null || other == null) {
      return stored.index() == wanted.index() && one == null && other == null;
    }
    // The text of any other Writable is not what its own order encodes.
    WritableType own = stored.column().stored();
    boolean sameBytes =
        (stored.own() == null) == (wanted.own() == null)
            || one == ValueParser.INT
            || WritableType.ofText().equals(own);
    return sameBytes
        && (one.word().equals(other.word())
            || (KeyTypes.isExactText(one) && KeyTypes.isExactText(other)));
  }

  boolean mergesAll() {
    return plan != null && IntStream.range(0, bytes.size()).allMatch(plan::merges);
  }

  Offer offer() throws IOException {
    BucketPlan tasks = plan;
    if (tasks == null) {
      return new Offer.Refused(String.join(", and ", objections));
    }
    JoinShape shape = pass.streaming(bytes.indexOf(Collections.max(bytes)));
    List<Side> sides = IntStream.range(0, bytes.size()).mapToObj(this::keyed).toList();
    List<Integer> shuffled =
        IntStream.range(0, bytes.size()).filter(input -> !tasks.merges(input)).boxed().toList();
    double held = 0;
    for (int input : shuffled) {
      held += pass.sampler(input).estimate().bytes();
    }
    List<Reading> readings =
        IntStream.range(0, sides.size())
            .mapToObj(input -> pass.reading(shape, input, sides.get(input)))
            .toList();
    Job job =
        pass.job(
            "bucket",
            shuffled.isEmpty()
                ? "the inputs are sorted parts of this key, so nothing is shuffled"
                : "only %s is shuffled, into the sorted parts of the rest"
                    .formatted(
                        shuffled.stream()
                            .map(input -> sides.get(input).name())
                            .collect(joining(" and "))),
            Summary.count(tasks.partitions(), "merge")
                + " of "
                + found.get(0).buckets().partitioning().word()
                + " partitions",
            held,
            tasks.partitions(),
            (pipeline, destination) ->
                PCollectionList.<KV<Integer, Block>>empty(pipeline)
                    .and(
                        shuffled.stream()
                            .map(
                                input -> pass.read(pipeline, shape, input, sides.get(input), tasks))
                            .toList())
                    .apply(
                        "Merge and write",
                        new BucketJoin<>(
                            tasks,
                            shape,
                            readings,
                            pass.jobs().compression(),
                            pass.output().writer(destination),
                            Receipt.coder())));
    return new Offer.Possible(
        job,
        tasks.beatsShuffling(
            bytes.stream().mapToLong(Long::longValue).sum(), pass.jobs().sizing().slots()));
  }

  /** A side with a key that is encoded as the buckets' is. */
  private Side keyed(int input) {
    Side side = pass.sides().get(input);
    for (Found each : found) {
      if (each.input() == input) {
        return side.withKey(each.buckets().key());
      }
    }
    Found model = found.get(0);
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field stored : model.buckets().key().fields()) {
      RowKey.Field own = side.key().fields().get(model.places().get(fields.size()));
      KeyParser encoding = stored.encoding();
      // Only the encodings of exact text differ for one equality.
      boolean adopts =
          encoding != null && encoding != ValueParser.TEXT && KeyTypes.isExactText(encoding);
      fields.add(
          new RowKey.Field(
              own.index(), own.column(), adopts ? encoding : own.type(), stored.descending()));
    }
    return side.withKey(new RowKey(fields, model.buckets().key().writable()));
  }
}
