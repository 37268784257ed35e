package dev.joist.format;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.partition.HashPartitioner;
import dev.joist.core.partition.Partitioner;
import dev.joist.schema.RowKey;
import dev.joist.writable.WritableType;
import java.util.Locale;

/**
 * How the rows of a dataset are shared among its parts. Except under {@link #NONE}, each part is
 * sorted.
 */
public enum Partitioning {
  /** Nothing is promised. */
  NONE,
  /** The parts, in order, are sorted. A key may run on into the next part. */
  RANGE,
  /** Buckets by {@link dev.joist.core.key.KeyHash}. */
  MIX64,
  /** Buckets by the key Writable's own hash code, as Hadoop's HashPartitioner makes them. */
  HADOOP_HASH,
  /** Iceberg's buckets of the key's first column. No dataset has them. */
  MURMUR3;

  /** Those that a manifest may name. */
  public static Partitioning[] stored() {
    return new Partitioning[] {NONE, RANGE, MIX64, HADOOP_HASH};
  }

  /** The name in a manifest. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public boolean isHash() {
    return this == MIX64 || this == HADOOP_HASH || this == MURMUR3;
  }

  /** The bucket of each record with this key, for a partitioning that {@link #isHash is a hash}. */
  public Partitioner buckets(RowKey key, int count) {
    if (this == MIX64) {
      return new HashPartitioner(count);
    }
    if (this == MURMUR3) {
      return new IcebergHash(key.fields().get(0).column().type(), count);
    }
    WritableType type = key.hadoopType();
    if (this != HADOOP_HASH || type == null) {
      throw new IllegalArgumentException("No " + word() + " buckets for the key " + key.written());
    }
    return new HadoopHash(type, count);
  }

  private record HadoopHash(WritableType type, int partitions) implements Partitioner {
    @Override
    public int partition(KeyedRecord record) {
      ByteSink serialized = new ByteSink(record.keyLength() + Long.BYTES);
      type.fromKey(record.key(new Slice()), serialized);
      return (type.hash(serialized.slice()) & Integer.MAX_VALUE) % partitions;
    }
  }
}
