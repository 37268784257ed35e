package dev.joist.source.bucket;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyReader;
import dev.joist.core.partition.Partitioner;

/**
 * Hadoop's HashPartitioner for all its integer Writables at once, each of which hashes to the low
 * 32 bits of its value. Another input's key need not fit the class that the buckets were written
 * with.
 */
record IntegerHash(int partitions) implements Partitioner {
  @Override
  public int partition(KeyedRecord record) {
    try {
      long value = new KeyReader().reset(record.key(new Slice())).readLong();
      return ((int) value & Integer.MAX_VALUE) % partitions;
    } catch (ArithmeticException e) {
      // No Writable holds so long a number, so it meets no bucket's key wherever it goes.
      return 0;
    }
  }
}
