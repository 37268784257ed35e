package dev.joist.source.sample;

import dev.joist.core.partition.KeySample;

/**
 * What was read at one place for a sample.
 *
 * @param keys weighted by the bytes of the records that were read
 * @param scale how many times as much it stands for
 * @param cost the bytes that it took to read, stored or decoded, whichever are more
 */
record ScaledSample(KeySample keys, double rows, double scale, long cost) {
  ScaledSample times(double factor) {
    return new ScaledSample(keys, rows, scale * factor, cost);
  }
}
