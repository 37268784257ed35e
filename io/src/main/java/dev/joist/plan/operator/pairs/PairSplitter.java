package dev.joist.plan.operator.pairs;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.operator.HashTotals;
import dev.joist.core.operator.Total;
import dev.joist.core.row.Packed;
import java.io.IOException;
import java.util.List;

/** Takes lines, and passes on a record for each of their pairs, with a count of one. */
final class PairSplitter implements RecordSink {
  private final Line line;
  private final RecordSink out;
  private final Slice view = new Slice();
  private final ByteSink key = new ByteSink();
  private final KeyedRecord pair = new KeyedRecord();

  private PairSplitter(int maxWords, RecordSink out) {
    this.line = new Line(maxWords);
    this.out = out;
    ByteSink once = new ByteSink();
    Packed.writeField(1, once);
    pair.setValue(once.slice());
  }

  /** The combiner, which passes on a count for each pair whenever its table is full. */
  static RecordSink counting(int maxWords, long budget, RecordSink out) {
    return new PairSplitter(maxWords, new HashTotals(List.of(Total.Count.INSTANCE), budget, out));
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    int count = line.split(record.value(view));
    for (int number = 0; number < count; number++) {
      key.clear();
      line.key(number, key);
      out.add(pair.setKey(key, key.size()));
    }
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }
}
