package dev.joist.join;

import dev.joist.block.KeyedRecord;
import dev.joist.block.RecordSink;
import dev.joist.key.KeyTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/** Streams one input past a {@link JoinTable} of the others. */
final class HashJoin implements RecordSink {
  private final KeyTable keys;
  private final int streamed;
  private final JoinTable.Rows[] held;
  private final KeyJoin join;
  private final BitSet met;
  private int key = KeyTable.ABSENT;

  /** The numbers of the keys that streamed rows have are set in {@code met}. */
  HashJoin(JoinTable table, BitSet met, JoinedRows out) {
    this.keys = table.keys();
    this.streamed = table.shape().streamed();
    this.held = new JoinTable.Rows[table.shape().inputs()];
    Arrays.setAll(held, input -> table.new Rows(input));
    this.join = new KeyJoin(table.shape(), held, out);
    this.met = met;
  }

  @Override
  public void add(KeyedRecord row) throws IOException {
    if (row.keyLength() == 0) {
      join.missing(streamed, row);
      return;
    }
    // Rows with one key often come together, and inputs often have their keys in the same order.
    // Either way the key is found without a search, which would miss the cache.
    if (!is(key, row)) {
      moveTo(
          is(key + 1, row) ? key + 1 : keys.find(row.keyArray(), row.keyStart(), row.keyLength()));
      if (key != KeyTable.ABSENT) {
        met.set(key);
      }
    }
    join.stream(row);
  }

  private boolean is(int number, KeyedRecord row) {
    return number >= 0
        && number < keys.size()
        && keys.matches(number, row.keyArray(), row.keyStart(), row.keyLength());
  }

  /** Deals with the held rows, once {@code met} covers all of the streamed input. */
  void finish() throws IOException {
    int missing = keys.find(new byte[0], 0, 0);
    for (int number = 0; number < keys.size(); number++) {
      moveTo(number);
      if (number != missing) {
        join.finish(met.get(number));
        continue;
      }
      for (int input = 0; input < held.length; input++) {
        for (KeyedRecord row = held[input].first(); row != null; row = held[input].next()) {
          join.missing(input, row);
        }
      }
    }
  }

  JoinCounts counts() {
    return join.counts();
  }

  private void moveTo(int number) {
    key = number;
    for (JoinTable.Rows rows : held) {
      rows.moveTo(number);
    }
  }
}
