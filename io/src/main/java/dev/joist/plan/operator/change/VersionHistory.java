package dev.joist.plan.operator.change;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.operator.HeldRecord;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.sort.CurrentKey;
import dev.joist.engine.PlanAgainException;
import java.io.IOException;
import java.util.BitSet;

/**
 * Gives every version of each key: those of the base, and those that its changes open. It holds
 * only the open version, however many a key has.
 *
 * <p>Records' values are packed rows, and a change's row has its time as both FROM and TO. A
 * deletion's value is only that TO.
 */
final class VersionHistory implements RecordSink {
  /** A base that is read where it lies may not have a key's versions in order. */
  enum Lesson implements PlanAgainException.Lesson {
    SHUFFLE_THE_BASE
  }

  private final CurrentRow.Records records;
  private final ChangeLayout layout;
  private final int to;
  private final RecordSink out;
  private final MergeCounts counts;
  private final CurrentKey key;
  private final CurrentRow current;
  private final RowComparison comparison;
  private final HeldRecord open = new HeldRecord();

  /** The rank of the key's last record of the base. */
  private final ByteSink lastVersion = new ByteSink();

  /** The greatest FROM or TO that the base has for the key. */
  private final ByteSink latest = new ByteSink();

  /** The rank of the changes that are applied but not yet settled; empty if there are none. */
  private final ByteSink time = new ByteSink();

  /** The same time as a packed field of the column TO. */
  private final ByteSink end = new ByteSink();

  private final PackedRow one;
  private final PackedRow other;
  private final Slice view = new Slice();
  private final ByteSink fields = new ByteSink();
  private final KeyedRecord edited = new KeyedRecord();

  VersionHistory(
      CurrentRow.Records records, int to, BitSet compared, RecordSink out, MergeCounts counts) {
    this.records = records;
    this.layout = records.layout();
    this.to = to;
    this.out = out;
    this.counts = counts;
    this.key = new CurrentKey(records.key().order());
    this.current = new CurrentRow(records);
    this.comparison = new RowComparison(records.columns(), compared);
    this.one = new PackedRow(records.columns().types());
    this.other = new PackedRow(records.columns().types());
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    if (key.moveTo(record)) {
      flush();
    }
    if (ChangeLayout.Kind.BASE.isOf(record)) {
      addVersion(record);
    } else if (layout.rank(record, view).compare(latest.slice()) <= 0) {
      counts.addStale(1);
    } else {
      addChange(record);
    }
  }

  private void addVersion(KeyedRecord version) throws IOException {
    String base = records.inputs().get(0);
    if (layout.rank(version, view).compare(lastVersion.slice()) < 0) {
      throw new PlanAgainException(
          "%s has the versions of the key '%s' out of order; sort it by the key and then by FROM"
              .formatted(base, records.key().describe(key.bytes())),
          Lesson.SHUFFLE_THE_BASE);
    }
    replace(lastVersion, view);
    if (open.get() != null) {
      throw new BadDataException(
          "%s has a version of the key '%s' after one whose '%s' is missing; only a key's last version may be open"
              .formatted(
                  base, records.key().describe(key.bytes()), records.columns().names().get(to)));
    }
    raiseLatest(layout.from(version, view));
    if (layout.to(version, view).length() == 1) {
      open.set(version);
      current.apply(version);
    } else {
      raiseLatest(view);
      out.add(version);
    }
  }

  private void raiseLatest(Slice rank) {
    if (rank.compare(latest.slice()) > 0) {
      replace(latest, rank);
    }
  }

  private void addChange(KeyedRecord change) throws IOException {
    if (layout.rank(change, view).compare(time.slice()) != 0) {
      settle();
      replace(time, layout.rank(change, view));
    }
    Slice value = change.value(view);
    replace(end, ChangeLayout.Kind.DELETE.isOf(change) ? value : one.set(value).fields(to, to + 1));
    current.apply(change);
  }

  /** Closes and opens a version, if the changes of one time have left another row. */
  private void settle() throws IOException {
    if (time.size() == 0) {
      return;
    }
    time.clear();
    KeyedRecord before = open.get();
    KeyedRecord after = current.get();
    if (before != null && after != null && areSame(before, after)) {
      return;
    }
    counts.addChange(before != null, after != null);
    if (before != null) {
      out.add(withEnd(before));
      open.clear();
    }
    if (after != null) {
      end.clear();
      Packed.writeNull(end);
      open.set(withEnd(after));
    }
  }

  private boolean areSame(KeyedRecord before, KeyedRecord after) {
    return comparison.nextDifference(one.set(before.value(view)), other.set(after.value(view)), 0)
        < 0;
  }

  /** A version with {@link #end} as its TO. */
  private KeyedRecord withEnd(KeyedRecord version) {
    one.set(version.value(view));
    replace(fields, one.fields(0, to));
    fields.write(end.slice());
    fields.write(one.fields(to + 1, records.columns().columns().size()));
    return edited
        .setKey(version.keyArray(), version.keyStart(), version.keyLength(), version.sortLength())
        .setValue(fields.slice());
  }

  private static void replace(ByteSink held, Slice bytes) {
    held.clear();
    held.write(bytes);
  }

  @Override
  public void flush() throws IOException {
    settle();
    KeyedRecord last = open.get();
    if (last != null) {
      out.add(last);
    }
    open.clear();
    current.clear();
    lastVersion.clear();
    latest.clear();
  }
}
