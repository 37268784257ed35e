package dev.joist.core.operator;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyHash;
import dev.joist.core.key.KeyTable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * A combiner of records: merges those of each sort key in a hash table, and passes them on whenever
 * that is full.
 *
 * <p>A record costs two cache misses, for its slot and for its cells. So records wait in a batch,
 * and a short loop loads those places for all of them, in which the misses overlap.
 */
public final class HashTotals implements RecordSink {
  private static final int FIRST_KEYS = 1 << 10;
  private static final int BATCH = 128;
  private static final int BATCH_BYTES = 32 << 10;

  private final Totals totals;
  private final long budget;
  private final RecordSink out;
  private final Slice view = new Slice();
  private KeyTable keys = new KeyTable(FIRST_KEYS);
  private int[] keyLengths = new int[FIRST_KEYS];

  /** The sort key and the value of each waiting record, end to end. */
  private final ByteSink batch = new ByteSink();

  /**
   * Record {@code n} has its sort key from {@code bounds[2n]}, and its value from {@code bounds[2n
   * + 1]}.
   */
  private final int[] bounds = new int[2 * BATCH + 1];

  private final int[] waitingKeyLengths = new int[BATCH];
  private final int[] hashes = new int[BATCH];
  private final int[] groups = new int[BATCH];
  private int waiting;

  /** Keeps the compiler from dropping the loads. */
  @SuppressWarnings("UnusedVariable")
  private long touched;

  public HashTotals(List<Total> aggregates, long budget, RecordSink out) {
    this.totals = new Totals(aggregates);
    this.budget = budget;
    this.out = out;
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    hashes[waiting] = (int) KeyHash.of(record.keyArray(), record.keyStart(), record.sortLength());
    waitingKeyLengths[waiting] = record.keyLength();
    batch.write(record.sortKey(view));
    bounds[2 * waiting + 1] = batch.size();
    batch.write(record.value(view));
    bounds[2 * waiting + 2] = batch.size();
    if (++waiting == BATCH || batch.size() > BATCH_BYTES) {
      mergeBatch();
      if (totals.bytes() + keys.bytes() > budget) {
        flush();
      }
    }
  }

  private void mergeBatch() {
    byte[] bytes = batch.array();
    long loaded = 0;
    for (int i = 0; i < waiting; i++) {
      loaded += keys.touch(hashes[i]);
    }
    for (int i = 0; i < waiting; i++) {
      int known = keys.size();
      groups[i] = keys.add(hashes[i], bytes, bounds[2 * i], bounds[2 * i + 1] - bounds[2 * i]);
      if (groups[i] == known) {
        keyLengths = known < keyLengths.length ? keyLengths : Arrays.copyOf(keyLengths, 2 * known);
        keyLengths[known] = waitingKeyLengths[i];
      }
    }
    for (int i = 0; i < waiting; i++) {
      loaded += totals.touch(groups[i]);
    }
    for (int i = 0; i < waiting; i++) {
      totals.merge(
          groups[i], view.set(bytes, bounds[2 * i + 1], bounds[2 * i + 2] - bounds[2 * i + 1]));
    }
    touched = loaded;
    waiting = 0;
    batch.clear();
  }

  @Override
  public void flush() throws IOException {
    mergeBatch();
    KeyedRecord record = new KeyedRecord();
    ByteSink states = new ByteSink();
    for (int group = 0; group < keys.size(); group++) {
      states.clear();
      totals.takeStates(group, states);
      Slice key = keys.key(group, view);
      out.add(
          record
              .setKey(key.array(), key.start(), keyLengths[group], key.length())
              .setValue(states.slice()));
    }
    totals.clear();
    keys = new KeyTable(FIRST_KEYS);
    out.flush();
  }
}
