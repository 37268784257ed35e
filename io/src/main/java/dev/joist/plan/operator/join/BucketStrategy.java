package dev.joist.plan.operator.join;

import dev.joist.core.join.JoinShape;
import dev.joist.core.join.MergeJoin;
import dev.joist.core.sort.PartitionConsumer;
import dev.joist.options.JoinStrategy;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.KeyedInput;
import dev.joist.plan.physical.Merging;
import dev.joist.sink.Results;
import dev.joist.source.bucket.BucketPlan;
import dev.joist.source.bucket.Buckets;
import dev.joist.source.bucket.NotBucketedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Merges the inputs that are sorted buckets of the join's key where they lie. */
final class BucketStrategy {
  private final JoinPass pass;
  private final List<Long> bytes;
  private final List<String> objections;

  /** The inputs whose buckets have one key encoding; of several such sets, the largest. */
  private final List<BucketedSide> found;

  private final @Nullable BucketPlan plan;

  BucketStrategy(JoinPass pass) throws IOException {
    this.pass = pass;
    this.bytes = pass.sides().stream().map(side -> side.table().storedBytes()).toList();
    BucketFinder finder = new BucketFinder(pass);
    Map<String, List<BucketedSide>> byEncoding = new LinkedHashMap<>();
    for (int input = 0; input < bytes.size(); input++) {
      finder
          .find(input)
          .ifPresent(
              side ->
                  byEncoding
                      .computeIfAbsent(side.encoding(), unused -> new ArrayList<>())
                      .add(side));
    }
    this.objections = finder.objections();
    this.found =
        byEncoding.values().stream()
            .max(
                Comparator.comparingLong(
                    same -> same.stream().mapToLong(side -> side.buckets().bytes()).sum()))
            .orElse(List.of());
    Map<Integer, Buckets> buckets = new TreeMap<>();
    found.forEach(side -> buckets.put(side.input(), side.buckets()));
    this.plan =
        found.isEmpty() ? null : BucketPlan.of(buckets, bytes, pass.planning().workers().slots());
  }

  boolean mergesAll() {
    return plan != null && IntStream.range(0, bytes.size()).allMatch(plan::merges);
  }

  Offer offer() throws IOException {
    BucketPlan tasks = plan;
    if (tasks == null) {
      return new Offer.Refused(String.join(", and ", objections));
    }
    if (pass.askedPartitions() != null) {
      return Offer.PARTS_FOLLOW_INPUT;
    }
    JoinShape shape = pass.streaming(bytes.indexOf(Collections.max(bytes)));
    List<Side> sides = IntStream.range(0, bytes.size()).mapToObj(this::keyed).toList();
    double held = 0;
    List<KeyedInput> keyedInputs = new ArrayList<>();
    for (int input = 0; input < sides.size(); input++) {
      held += tasks.merges(input) ? 0 : pass.sample(input).bytes();
      keyedInputs.add(pass.keyedInput(shape, input, sides.get(input)));
    }
    Merging merging = new Merging(tasks, keyedInputs);
    Merging.Writer writer =
        new Merging.Writer() {
          @Override
          public <T> PartitionConsumer<T> to(Results<T> results) {
            return new MergeJoin<>(shape, tasks.key().order(), pass.output().writer(results));
          }
        };
    Job job =
        pass.job(
            JoinStrategy.BUCKET,
            merging.reason(),
            merging.layout(),
            held,
            tasks.partitions(),
            merging.steps(writer));
    if (found.stream().allMatch(side -> sides.get(side.input()).table().dataset() != null)) {
      // A dataset that is not what its manifest says is damaged.
      pass.planning().ruleOutRetryFor(new NotBucketedException.NoMerge());
    }
    return new Offer.Possible(
        job,
        tasks.beatsShuffling(
            bytes.stream().mapToLong(Long::longValue).sum(), pass.planning().workers().slots()));
  }

  /** A side with a key that is encoded as the buckets' is. */
  private Side keyed(int input) {
    Side side = pass.sides().get(input);
    return side.withKey(
        found.stream()
            .filter(each -> each.input() == input)
            .findFirst()
            .map(BucketedSide::key)
            .orElseGet(() -> found.get(0).keyFor(side.key())));
  }
}
