package dev.joist.plan.operator.change;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.sort.CurrentKey;
import java.io.IOException;

/** Gives each key's row after its last change, unless that deletes it. */
final class LatestRows implements RecordSink {
  private final CurrentRow.Records records;
  private final CurrentKey key;
  private final CurrentRow current;
  private final RecordSink out;
  private final MergeCounts counts;
  private boolean inBase;

  /** The key's changes since its row of the base, or all of them until that comes. */
  private long changes;

  LatestRows(CurrentRow.Records records, RecordSink out, MergeCounts counts) {
    this.records = records;
    this.key = new CurrentKey(records.key().order());
    this.current = new CurrentRow(records);
    this.out = out;
    this.counts = counts;
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    if (key.moveTo(record)) {
      flush();
    }
    if (!ChangeLayout.Kind.BASE.isOf(record)) {
      changes++;
    } else if (inBase) {
      throw Alignment.repeated(records.inputs().get(0), records.key(), record);
    } else {
      inBase = true;
      counts.addStale(changes);
      changes = 0;
    }
    current.apply(record);
  }

  @Override
  public void flush() throws IOException {
    KeyedRecord row = current.get();
    if (row != null) {
      out.add(row);
    }
    if (changes > 0) {
      counts.addChange(inBase, row != null);
    }
    current.clear();
    inBase = false;
    changes = 0;
  }
}
