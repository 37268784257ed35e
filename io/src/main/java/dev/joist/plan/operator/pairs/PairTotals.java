package dev.joist.plan.operator.pairs;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyReader;
import dev.joist.core.operator.Operator;
import dev.joist.core.row.Packed;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import dev.joist.writable.VarInts;
import dev.joist.writable.WritableRow;
import java.io.IOException;

/**
 * The reducer: adds up each pair's counts, and is then the row of a TextPair and a LongWritable.
 */
final class PairTotals implements RecordSink, WritableRow {
  private final Operator.Output out;
  private final CurrentKey current = new CurrentKey(RecordOrder.BYTES);
  private final KeyReader words = new KeyReader();
  private final ByteSink pair = new ByteSink();
  private final ByteSink pairText = new ByteSink();
  private final ByteSink count = new ByteSink();
  private final Slice view = new Slice();
  private final KeyedRecord result = new KeyedRecord();
  private final Packed.Fields states = new Packed.Fields();
  private long total;

  PairTotals(Operator.Output out) {
    this.out = out;
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    if (current.moveTo(record)) {
      emit();
      words.reset(record.key(view));
      pair.clear();
      pairText.clear();
      pairText.write('[');
      addWord();
      pairText.write(',');
      pairText.write(' ');
      addWord();
      pairText.write(']');
    }
    total += Packed.getLong(requireNonNull(states.reset(record.value(view)).next()));
  }

  private void addWord() {
    Slice word = words.readBytes();
    VarInts.write(word.length(), pair);
    pair.write(word);
    pairText.write(word);
  }

  private void emit() throws IOException {
    if (total > 0) {
      // In a dataset's index, a TextPair's key is its serialized form.
      out.add(result.setKey(pair, pair.size()), this);
      total = 0;
    }
  }

  @Override
  public void flush() throws IOException {
    emit();
  }

  @Override
  public Slice serialized(int column) {
    count.clear();
    count.writeLong(total);
    return column == 0 ? pair.slice() : count.slice();
  }

  @Override
  public Slice text(int column) {
    return column == 0 ? pairText.slice() : Slice.of(Long.toString(total));
  }
}
