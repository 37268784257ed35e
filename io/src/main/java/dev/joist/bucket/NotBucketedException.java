package dev.joist.bucket;

import dev.joist.BadDataException;

/** An input that was merged as sorted buckets turned out not to be. Shuffling it would work. */
public final class NotBucketedException extends BadDataException {
  public NotBucketedException(String message) {
    super(message);
  }
}
