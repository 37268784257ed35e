package dev.joist.plan.operator.change;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.expression.Formula;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.schema.Schema;
import dev.joist.source.infer.ComparedColumn;
import dev.joist.source.read.RowKeyer;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.SingleRowSteps;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes the rows of one of a merge's inputs into records of a {@link ChangeLayout}. */
final class ChangeKeyer implements RowKeyer {
  /**
   * The settings that all inputs of the merge share.
   *
   * @param columns those of the result, which {@code key} is on
   * @param guarded the columns that a change must not erase by lacking them
   * @param mayLack whether any change is expected to lack a column. If not, rows are not searched
   *     for values, and all guarded columns count as filled
   * @param finishing what is done to a row that is no deletion, before {@code values} encodes it
   */
  record Shared(
      Schema columns,
      RowKey key,
      @Nullable HistoryColumns history,
      ChangeLayout layout,
      BitSet guarded,
      boolean mayLack,
      List<RowStep> finishing,
      RowEncoder.Factory values)
      implements Serializable {}

  /**
   * What is particular to one input.
   *
   * @param input 0 for the base
   * @param absentAsNull whether any missing value may stand for a column that the change lacked
   * @param rank on the input's own columns, as is {@code deletes}. A history's base has FROM and TO
   * @param aligning what gives its rows the result's columns
   */
  record Recipe(
      Shared shared,
      int input,
      boolean absentAsNull,
      List<ComparedColumn> rank,
      @Nullable Formula deletes,
      List<RowStep> aligning)
      implements RowKeyer.Factory {
    @Override
    public RowKeyer create() {
      return new ChangeKeyer(this);
    }
  }

  private final Shared shared;
  private final int input;
  private final boolean absentAsNull;
  private final RowKeyEncoder key;
  private final List<ComparedColumn.Encoder> rank;
  private final Formula.@Nullable Evaluator deletes;
  private final SingleRowSteps aligning;
  private final SingleRowSteps finishing;
  private final RowEncoder values;
  private final Missing[] missing;

  /** The sets of a row that has every column, each with a value. */
  private final byte[] wholeRow;

  private final ByteSink sortKey = new ByteSink();
  private final ByteSink deletion = new ByteSink();
  private final KeyedRecord record = new KeyedRecord();

  private ChangeKeyer(Recipe recipe) {
    this.shared = recipe.shared();
    this.input = recipe.input();
    this.absentAsNull = recipe.absentAsNull();
    this.key = shared.key().encoder();
    this.rank = recipe.rank().stream().map(position -> position.new Encoder()).toList();
    Formula condition = recipe.deletes();
    this.deletes = condition == null ? null : condition.evaluator();
    this.aligning = new SingleRowSteps(recipe.aligning());
    this.finishing = new SingleRowSteps(shared.finishing());
    this.values = shared.values().create();
    List<Column> columns = shared.columns().columns();
    this.missing = new Missing[columns.size()];
    Arrays.setAll(missing, column -> columns.get(column).missingAt(column));
    int setBytes = shared.layout().setBytes();
    this.wholeRow = new byte[2 * setBytes];
    shared.guarded().stream().forEach(column -> ChangeLayout.add(wholeRow, setBytes, column));
  }

  @Override
  public KeyedRecord record(Row row, long position) {
    Row aligned = requireNonNull(aligning.apply(row, position));
    sortKey.clear();
    if (!key.encode(aligned, sortKey)
        && input > 0
        && shared.key().columns().stream().allMatch(aligned::isAbsent)) {
      throw new BadDataException(
          mark(
              "the change has no field of the key; leave such rows out with --where or --rejects"));
    }
    int keyLength = sortKey.size();
    HistoryColumns history = shared.history();
    if (history != null && input == 0) {
      writePeriod(row, position);
    } else if (!writeRank(rank, row, position, ChangeLayout.UNRANKED) && input > 0) {
      throw new BadDataException(
          mark(
              "the change has no value for --order; leave such rows out with --where or --rejects"));
    }
    sortKey.writeInt(input);
    sortKey.writeLong(position);
    if (deletes != null && deletes.holds(row)) {
      sortKey.write(wholeRow);
      ChangeLayout.Kind.DELETE.end(sortKey);
      deletion.clear();
      if (history != null) {
        Packed.writeField(aligned, history.to(), deletion);
      }
      return record.setKey(sortKey, keyLength).setValue(deletion.slice());
    }
    writeSets(aligned);
    (input == 0 ? ChangeLayout.Kind.BASE : ChangeLayout.Kind.UPSERT).end(sortKey);
    return record
        .setKey(sortKey, keyLength)
        .setValue(values.encode(requireNonNull(finishing.apply(aligned, position))));
  }

  /** Writes a rank and returns true, or writes the byte {@code none} if a field has no value. */
  private boolean writeRank(List<ComparedColumn.Encoder> fields, Row row, long position, int none) {
    int start = sortKey.size();
    sortKey.write(fields.isEmpty() ? ChangeLayout.UNRANKED : ChangeLayout.RANKED);
    for (int i = 0; i < fields.size(); i++) {
      if (!fields.get(i).encode(row, position, sortKey)) {
        sortKey.setSize(start);
        sortKey.write(none);
        return false;
      }
    }
    return true;
  }

  private void writePeriod(Row version, long position) {
    sortKey.write(ChangeLayout.UNRANKED);
    int start = sortKey.size();
    writeRank(rank.subList(0, 1), version, position, ChangeLayout.UNRANKED);
    int length = sortKey.size() - start;
    writeRank(rank.subList(1, 2), version, position, ChangeLayout.OPEN);
    sortKey.writeInt(length);
  }

  private void writeSets(Row row) {
    int absentAt = sortKey.size();
    int filledAt = absentAt + shared.layout().setBytes();
    sortKey.write(wholeRow);
    byte[] array = sortKey.array();
    if (input > 0 && wholeRow.length > 0) {
      for (int column = 0; column < missing.length; column++) {
        if (row.isAbsent(column) || (absentAsNull && missing[column].test(row))) {
          ChangeLayout.add(array, absentAt, column);
        }
      }
    }
    if (shared.mayLack()) {
      Arrays.fill(array, filledAt, sortKey.size(), (byte) 0);
      BitSet guarded = shared.guarded();
      for (int i = guarded.nextSetBit(0); i >= 0; i = guarded.nextSetBit(i + 1)) {
        if (!missing[i].test(row)) {
          ChangeLayout.add(array, filledAt, i);
        }
      }
    }
  }

  @Override
  public void report(Tally tally) {
    rank.forEach(each -> each.report(tally));
    finishing.report(tally);
  }
}
