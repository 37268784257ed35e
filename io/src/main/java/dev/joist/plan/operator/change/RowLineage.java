package dev.joist.plan.operator.change;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.sort.CurrentKey;
import dev.joist.plan.physical.TableLoad;
import java.io.IOException;
import java.util.function.UnaryOperator;

/**
 * Keeps a table's {@link TableLoad#LINEAGE} through a merge of packed rows. An updated row keeps
 * its id and loses its sequence number. A new row, or a new version in a history, has neither.
 */
final class RowLineage implements RecordSink {
  private final CurrentRow.Records records;
  private final int id;
  private final int to;
  private final RecordSink out;
  private final RecordSink applier;
  private final CurrentKey key;
  private final PackedRow row;

  /** The id of the key's row of the base, as a field; empty if it has none or was deleted. */
  private final ByteSink kept = new ByteSink();

  private final ByteSink fields = new ByteSink();
  private final Slice view = new Slice();
  private final KeyedRecord edited = new KeyedRecord();

  /**
   * Wraps what applies the changes.
   *
   * @param id the place of the row's id, which its sequence number follows
   * @param to the place of a history's TO, or -1
   */
  RowLineage(
      CurrentRow.Records records,
      int id,
      int to,
      UnaryOperator<RecordSink> applying,
      RecordSink out) {
    this.records = records;
    this.id = id;
    this.to = to;
    this.out = out;
    this.key = new CurrentKey(records.key().order());
    this.row = new PackedRow(records.columns().types());
    this.applier = applying.apply(this::emit);
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    // The first record of a key makes the applier emit the previous key's row, so it goes first.
    applier.add(record);
    if (key.moveTo(record) || ChangeLayout.Kind.DELETE.isOf(record)) {
      kept.clear();
    }
    if (to < 0 && ChangeLayout.Kind.BASE.isOf(record)) {
      kept.write(row.set(record.value(view)).fields(id, id + 1));
    }
  }

  private void emit(KeyedRecord result) throws IOException {
    boolean ofBase = ChangeLayout.Kind.BASE.isOf(result);
    if (ofBase && !isNewlyClosed(result)) {
      out.add(result);
      return;
    }
    row.set(result.value(view));
    fields.clear();
    fields.write(row.fields(0, id));
    if (ofBase) {
      fields.write(row.fields(id, id + 1));
    } else if (kept.size() > 0) {
      fields.write(kept.slice());
    } else {
      Packed.writeNull(fields);
    }
    Packed.writeNull(fields);
    int width = records.columns().columns().size();
    if (id + 2 < width) {
      fields.write(row.fields(id + 2, width));
    }
    out.add(
        edited
            .setKey(result.keyArray(), result.keyStart(), result.keyLength(), result.sortLength())
            .setValue(fields.slice()));
  }

  /** A version's rank still says that it was open when it was read. */
  private boolean isNewlyClosed(KeyedRecord version) {
    return to >= 0
        && records.layout().to(version, view).length() == 1
        && !row.set(version.value(view)).isNull(to);
  }

  @Override
  public void flush() throws IOException {
    applier.flush();
  }
}
