package dev.joist.plan.operator.pairs;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.key.KeyHash;
import dev.joist.core.row.Row;
import dev.joist.schema.Schema;
import dev.joist.source.read.RowKeyer;

/**
 * Passes a row's text on to {@link PairSplitter}. The key is one of its pairs, picked evenly, so
 * that a sample of lines is a sample of pairs.
 */
final class LineKeyer implements RowKeyer {
  private final int firstColumn;
  private final int columns;
  private final Line line;
  private final ByteSink text = new ByteSink();
  private final ByteSink key = new ByteSink();
  private final KeyedRecord record = new KeyedRecord();

  /** A row's text is its fields in turn; of a SequenceFile's record, only the value. */
  LineKeyer(Schema schema, int maxWords) {
    this.columns = schema.columns().size();
    this.firstColumn =
        schema.hasWritables() || schema.format().endsWithWholeLine() ? columns - 1 : 0;
    this.line = new Line(maxWords);
  }

  @Override
  public KeyedRecord record(Row row, long position) {
    text.clear();
    for (int column = firstColumn; column < columns; column++) {
      text.write(row.text(column));
      text.write(' ');
    }
    int pairs = line.split(text.slice());
    key.clear();
    if (pairs > 0) {
      line.key(
          KeyHash.bucket(
              KeyHash.of(text.array(), 0, text.size()) + position * 0x9E3779B97F4A7C15L, pairs),
          key);
    }
    return record.setKey(key, key.size()).setValue(text.slice());
  }
}
