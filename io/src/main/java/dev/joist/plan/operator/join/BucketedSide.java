package dev.joist.plan.operator.join;

import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.RowKey;
import dev.joist.source.bucket.Buckets;
import java.util.ArrayList;
import java.util.List;

/**
 * An input that is sorted buckets of the join's key.
 *
 * @param places for each field of the buckets' key, its place in the join's
 */
record BucketedSide(int input, Buckets buckets, List<Integer> places) {
  /** Equal for two inputs exactly when their parts can be merged. */
  String encoding() {
    return places + buckets.key().encoding();
  }

  /** The key to read this input with. */
  RowKey key() {
    return lean(buckets.key());
  }

  /**
   * Another input's key for the join, changed so that it gives the bytes that these buckets have.
   */
  RowKey keyFor(RowKey other) {
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field stored : buckets.key().fields()) {
      RowKey.Field own = other.fields().get(places.get(fields.size()));
      KeyParser encoding = stored.encoding();
      // Only the encodings of exact text differ for one equality.
      boolean adopts =
          encoding != null && KeyTypes.isExactText(encoding) && !encoding.equals(own.encoding());
      fields.add(
          new RowKey.Field(
              own.index(), own.column(), adopts ? encoding : own.type(), stored.descending()));
    }
    return lean(new RowKey(fields, buckets.key().writable()));
  }

  /**
   * Without a Writable that changes no byte, and would only refuse the values that it cannot hold.
   */
  private static RowKey lean(RowKey key) {
    RowKey fields = new RowKey(key.fields(), null);
    KeyParser type = key.fields().get(0).encoding();
    boolean lossless = type == ValueParser.INT || type == ValueParser.TEXT;
    return lossless && fields.encoding().equals(key.encoding()) ? fields : key;
  }
}
