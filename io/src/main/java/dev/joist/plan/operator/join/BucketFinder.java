package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;

import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.format.Partitioning;
import dev.joist.format.manifest.Dataset;
import dev.joist.plan.physical.Source;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.source.bucket.Buckets;
import dev.joist.source.bucket.ManagedBuckets;
import dev.joist.source.bucket.MapReduceParts;
import dev.joist.source.bucket.NotBucketedException;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds out whether an input is sorted buckets of the join's key. The printed plan says why each
 * near miss is not, since the user will have expected a merge.
 */
final class BucketFinder {
  private final JoinPass pass;
  private final List<String> objections = new ArrayList<>();

  BucketFinder(JoinPass pass) {
    this.pass = pass;
  }

  /** For each input that was not found to be buckets, why. */
  List<String> objections() {
    return List.copyOf(objections);
  }

  Optional<BucketedSide> find(int input) throws IOException {
    Side side = pass.sides().get(input);
    if (side.source().kind() != Source.Kind.INPUT
        || !side.source().isStored()
        || side.table().heldBytes() > 0) {
      // Its parts may start out sorted by chance.
      return unrelated(side);
    }
    Dataset dataset = side.table().dataset();
    Optional<Buckets> stored =
        dataset != null
            ? ofDataset(side, dataset)
            : ManagedBuckets.areManaged(side.table()) ? ofManaged(side) : ofMapReduce(side);
    return stored.flatMap(buckets -> matching(input, side, buckets));
  }

  private Optional<Buckets> ofDataset(Side side, Dataset dataset) {
    if (dataset.layout().partitioning() == Partitioning.NONE) {
      return unrelated(side);
    }
    if (dataset.layout().rowKey(side.table().schema()).isRetired()) {
      return nearMiss(side.name() + " is keyed by a type that is retired; sort or bucket it again");
    }
    return Buckets.ofDataset(side.table(), pass.planning().splitting())
        .or(() -> nearMiss(side.name() + mark(" was written with another --null for its key")));
  }

  private Optional<Buckets> ofManaged(Side side) {
    Optional<Buckets> buckets =
        ManagedBuckets.of(side.table(), side.key(), pass.planning().splitting());
    if (buckets.isEmpty()) {
      objections.add(side.name() + " has files that are not bucketed by a column of the key");
    }
    return buckets.isPresent() && pass.planning().hasLearnt(new NotBucketedException.NoMerge())
        ? nearMiss("a file did not have the order or the bucket that its table says")
        : buckets;
  }

  private Optional<Buckets> ofMapReduce(Side side) throws IOException {
    RowKey key = side.key();
    KeyParser type = key.fields().get(0).type();
    if (key.fields().size() == 1 && (type == ValueParser.TEXT || type == ValueParser.INT)) {
      key = key.as(type == ValueParser.TEXT ? WritableType.ofText() : WritableType.ofLong());
    }
    if (key.hadoopType() == null) {
      return unrelated(side);
    }
    if (pass.planning().hasLearnt(new NotBucketedException.NoMerge())) {
      return nearMiss(
          "parts that began as sorted buckets did not go on so, and their merge was given up");
    }
    MapReduceParts parts = new MapReduceParts(pass.planning().storage(), side.table(), key);
    Optional<Buckets> buckets = parts.detect(pass.planning().splitting());
    Optional<String> objection = parts.objection();
    return objection.isPresent()
        ? nearMiss(side.name() + ": " + objection.get())
        : buckets.or(() -> unrelated(side));
  }

  private Optional<BucketedSide> matching(int input, Side side, Buckets buckets) {
    List<RowKey.Field> wanted = side.key().fields();
    List<Integer> places =
        buckets.key().fields().stream()
            .map(
                stored ->
                    IntStream.range(0, wanted.size())
                        .filter(
                            place ->
                                matchesAlike(stored, wanted.get(place))
                                    && allCanAdopt(stored, place))
                        .findFirst()
                        .orElse(-1))
            .toList();
    return places.contains(-1) || Set.copyOf(places).size() != wanted.size()
        ? nearMiss(
            mark("%s is keyed by %s, which is not the key and type of --on")
                .formatted(side.name(), KeyColumn.describe(buckets.key().written())))
        : Optional.of(new BucketedSide(input, buckets, places));
  }

  /** Whether two fields are the same column, and find the same values equal. */
  private static boolean matchesAlike(RowKey.Field stored, RowKey.Field wanted) {
    KeyParser one = stored.encoding();
    KeyParser other = wanted.encoding();
    if (stored.index() != wanted.index() || one == null || other == null) {
      return stored.index() == wanted.index() && one == null && other == null;
    }
    // The text of any other Writable is not what its own order encodes.
    boolean sameBytes =
        (stored.own() == null) == (wanted.own() == null)
            || one == ValueParser.INT
            || WritableType.ofText().equals(stored.column().stored());
    return sameBytes
        && (KeyTypes.stored(one).equals(KeyTypes.stored(other))
            || (KeyTypes.isExactText(one) && KeyTypes.isExactText(other)));
  }

  /** A Writable takes on the untyped order by way of its text, which will not do if that is hex. */
  private boolean allCanAdopt(RowKey.Field stored, int place) {
    return stored.encoding() == ValueParser.TEXT
        || pass.sides().stream()
            .map(side -> side.key().fields().get(place).own())
            .allMatch(own -> own == null || own.equals(own.withBytesAsText()));
  }

  private <T> Optional<T> unrelated(Side side) {
    objections.add(
        side.name()
            + " is neither a bucketed or sorted dataset nor the sorted parts of a MapReduce job");
    return Optional.empty();
  }

  private <T> Optional<T> nearMiss(String objection) {
    objections.add(objection);
    pass.remark("not merged: " + objection);
    return Optional.empty();
  }
}
