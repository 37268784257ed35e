package dev.joist.source.read;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.join.JoinShape;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;

/** Records as {@link JoinShape} wants them. */
public final class JoinKeyer implements RowKeyer {

  private final int tag;
  private final boolean keptAlone;
  private final RowKeyEncoder key;
  private final RowEncoder values;
  private final ByteSink sortKey = new ByteSink();
  private final KeyedRecord record = new KeyedRecord();

  private JoinKeyer(int tag, boolean keptAlone, RowKey key, RowEncoder values) {

    this.tag = tag;
    this.keptAlone = keptAlone;
    this.key = key.encoder();
    this.values = values;
  }

  /** For the shape's {@code input}. */
  public static Factory of(JoinShape shape, int input, RowKey key, RowEncoder.Factory values) {
    return () ->
        new JoinKeyer(shape.tag(input), shape.type().keepsUnmatched(input), key, values.create());
  }

  @Override
  public KeyedRecord record(Row row, long position) {
    sortKey.clear();
    key.encodeIfComplete(row, sortKey);
    int keyLength = sortKey.size();
    sortKey.write(tag);
    record.setKey(sortKey, keyLength);
    // A row without a key that the join will drop travels only to be counted.
    return keyLength > 0 || keptAlone
        ? record.setValue(values.encode(row))
        : record.setValue(sortKey.array(), 0, 0);
  }

  @Override
  public RowEncoder onlyEncoder() {
    return values;
  }
}
