package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.operator.HeldRecord;
import dev.joist.core.row.Packed;
import dev.joist.options.Absent;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A key's row as its records so far leave it. It holds one record, however many a key has. */
final class CurrentRow {
  /**
   * What the records of a merge are.
   *
   * @param absent with {@code KEEP}, their values are packed rows of the {@code columns}
   * @param inputs the names of the base and of the changes, for messages
   * @param absentAsNull for each of those, whether an earlier step has made nulls of what it lacks
   */
  record Records(
      Schema columns,
      RowKey key,
      ChangeLayout layout,
      @Nullable Absent absent,
      List<String> inputs,
      List<Boolean> absentAsNull)
      implements Serializable {}

  private final Records records;
  private final ChangeLayout layout;
  private final HeldRecord held = new HeldRecord();

  /** The guarded columns that would have a value if changes kept what they lack. */
  private final byte[] filled;

  /** Those of them that the last change lacks. */
  private final byte[] erased;

  private boolean erases;
  private final Packed.Fields before = new Packed.Fields();
  private final Packed.Fields after = new Packed.Fields();
  private final Slice view = new Slice();
  private final ByteSink fields = new ByteSink();
  private final KeyedRecord patched = new KeyedRecord();

  CurrentRow(Records records) {
    this.records = records;
    this.layout = records.layout();
    this.filled = new byte[layout.setBytes()];
    this.erased = new byte[layout.setBytes()];
  }

  void clear() {
    held.clear();
  }

  /** Takes the key's next record. */
  void apply(KeyedRecord record) {
    if (ChangeLayout.Kind.DELETE.isOf(record)) {
      clear();
      return;
    }
    KeyedRecord previous = ChangeLayout.Kind.BASE.isOf(record) ? null : held.get();
    byte[] sets = record.keyArray();
    int absentAt = layout.absentAt(record);
    int filledAt = layout.filledAt(record);
    erases = false;
    for (int i = 0; i < filled.length; i++) {
      erased[i] = previous == null ? 0 : (byte) (filled[i] & sets[absentAt + i]);
      filled[i] = (byte) (erased[i] | sets[filledAt + i]);
      erases |= erased[i] != 0;
    }
    held.set(
        previous != null && records.absent() == Absent.KEEP ? patch(previous, record) : record);
  }

  /** A change, with the previous row's values in the columns that it lacks. */
  private KeyedRecord patch(KeyedRecord previous, KeyedRecord change) {
    before.reset(previous.value(view));
    after.reset(change.value(view));
    fields.clear();
    int absentAt = layout.absentAt(change);
    for (int column = 0; after.hasNext(); column++) {
      Slice old = before.next();
      Slice given = after.next();
      Slice value = ChangeLayout.contains(change.keyArray(), absentAt, column) ? old : given;
      if (value == null) {
        Packed.writeNull(fields);
      } else {
        Packed.writeField(value, fields);
      }
    }
    return patched
        .setKey(change.keyArray(), change.keyStart(), change.keyLength(), change.sortLength())
        .setValue(fields.slice());
  }

  /**
   * The row, or null if the key has none.
   *
   * @throws BadDataException if it depends on what an absent column means, and the call does not
   *     say
   */
  @Nullable KeyedRecord get() {
    KeyedRecord row = held.get();
    if (row != null && erases) {
      int column = BitSet.valueOf(erased).nextSetBit(0);
      String message =
          records.absentAsNull().get(layout.input(row))
              ? mark(
                  "the change of the key '%s' in %s would erase the value of '%s', and after an earlier step a field that it lacked looks like a null; merge those changes as they came, or say --absent null")
              : mark(
                  "the change of the key '%s' in %s lacks the column '%s', in which that row has a value; say --absent keep or --absent null");
      throw new BadDataException(
          message.formatted(
              records.key().describe(row.key(view)),
              records.inputs().get(layout.input(row)),
              records.columns().names().get(column)));
    }
    return row;
  }
}
