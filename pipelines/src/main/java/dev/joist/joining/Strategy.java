package dev.joist.joining;

import dev.joist.UsageException;
import dev.joist.command.Job;
import java.io.IOException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The ways to join. */
public enum Strategy {
  AUTO,
  COGROUP,
  TAGGED,
  BUCKET,
  BROADCAST;

  /** The job of a pass, or a refusal before anything runs. */
  Job plan(Pass pass) throws IOException {
    if (this == AUTO) {
      return choose(pass, BucketStrategy.of(pass));
    }
    Offer offer =
        switch (this) {
          case COGROUP -> ShuffleStrategy.cogroup(pass);
          case BUCKET -> BucketStrategy.of(pass).offer();
          case BROADCAST -> BroadcastStrategy.offer(pass);
          default -> new Offer.Possible(ShuffleStrategy.tagged(pass, "as asked"), true);
        };
    if (offer instanceof Offer.Refused refused) {
      throw new UsageException(
          "--strategy %s cannot do this join, because %s; leave the choice to auto"
              .formatted(name().toLowerCase(Locale.ROOT), refused.reason()));
    }
    return ((Offer.Possible) offer).job();
  }

  /** From the least data moved to the most; the last one works for any input. */
  static Job choose(Pass pass, @Nullable BucketStrategy buckets) throws IOException {
    if (buckets != null
        && buckets.mergesAll()
        && buckets.offer() instanceof Offer.Possible offer
        && offer.advised()) {
      return offer.job();
    }
    if (BroadcastStrategy.offer(pass) instanceof Offer.Possible offer && offer.advised()) {
      return offer.job();
    }
    if (buckets != null && buckets.offer() instanceof Offer.Possible offer && offer.advised()) {
      return offer.job();
    }
    Offer cogroup = ShuffleStrategy.cogroup(pass);
    if (cogroup instanceof Offer.Possible offer && offer.advised()) {
      return offer.job();
    }
    return ShuffleStrategy.tagged(
        pass,
        cogroup instanceof Offer.Refused refused
            ? refused.reason()
            : "the decoded sizes of the inputs are only estimates");
  }
}
