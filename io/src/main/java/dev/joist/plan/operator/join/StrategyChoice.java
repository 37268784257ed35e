package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.engine.PlanAgainException;
import dev.joist.options.JoinStrategy;
import dev.joist.plan.physical.Job;
import dev.joist.source.bucket.NotBucketedException;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** Picks the way to join: the one that was asked for, or the one that moves the least data. */
final class StrategyChoice {
  private StrategyChoice() {}

  /** The job of a pass, or a refusal before anything runs. */
  static Job plan(JoinStrategy strategy, JoinPass pass) throws IOException {
    if (strategy != JoinStrategy.AUTO) {
      pass.planning().ruleOutRetryFor(PlanAgainException.Outgrown.HASH_TABLE);
      pass.planning().ruleOutRetryFor(new NotBucketedException.NoMerge());
    }
    return switch (strategy) {
      case AUTO -> auto(pass);
      case COGROUP -> insist(strategy, ShuffleStrategy.cogroup(pass, strategy));
      case TAGGED -> ShuffleStrategy.tagged(pass, "as asked");
      case BUCKET -> insist(strategy, new BucketStrategy(pass).offer());
      case BROADCAST -> insist(strategy, BroadcastStrategy.offer(pass, strategy));
    };
  }

  private static Job insist(JoinStrategy strategy, Offer offer) {
    if (offer instanceof Offer.Refused refused) {
      throw new UsageException(
          mark("--strategy %s cannot do this join, because %s; leave the choice to auto")
              .formatted(strategy.name().toLowerCase(Locale.ROOT), refused.reason()));
    }
    return ((Offer.Possible) offer).job();
  }

  /** The last choice works for any input, whatever the samples said. */
  private static Job auto(JoinPass pass) throws IOException {
    BucketStrategy buckets = new BucketStrategy(pass);
    Optional<Job> merge = buckets.offer().advice();
    if (buckets.mergesAll() && merge.isPresent()) {
      return merge.get();
    }
    if (pass.planning().hasLearnt(PlanAgainException.Outgrown.HASH_TABLE)) {
      return merge.isPresent()
          ? merge.get()
          : ShuffleStrategy.tagged(
              pass, "a hash table outgrew its estimate, and this strategy spills");
    }
    Optional<Job> mapSide =
        BroadcastStrategy.offer(pass, JoinStrategy.AUTO).advice().or(() -> merge);
    if (mapSide.isPresent()) {
      return mapSide.get();
    }
    Offer cogroup = ShuffleStrategy.cogroup(pass, JoinStrategy.AUTO);
    if (cogroup instanceof Offer.Refused refused) {
      return ShuffleStrategy.tagged(pass, refused.reason());
    }
    return cogroup.advice().isPresent()
        ? cogroup.advice().get()
        : ShuffleStrategy.tagged(
            pass,
            "a key too large for the heap could hide from the sample, and this strategy spills");
  }
}
