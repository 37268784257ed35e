package dev.joist.table;

import dev.joist.partition.KeySample;

/**
 * What a table's records are like.
 *
 * @param keys weighted by the bytes that the records take in blocks
 * @param rows an estimate of the number of records
 * @param exact whether every row was read, so that the totals are no estimates
 */
public record TableSample(KeySample keys, double rows, boolean exact) {
  /** The bytes that the records take in blocks. */
  public double bytes() {
    return keys.bytes();
  }
}
