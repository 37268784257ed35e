package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Tolerance;
import dev.joist.core.row.Packed;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.RecordOrder;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Adds values to each row of a group that depend on the rows before and after it. The rows wait in
 * a {@link RecordLog}, in which each function has its own cursors, for as long as any can still
 * reach them.
 *
 * <pre>
 * order:  the group's order | the row's position (8 bytes)
 * value:  packed fields: the row, which is never looked at | an argument for each function
 * </pre>
 */
public record Windows(List<Function> functions, RecordOrder order) implements Serializable {
  /** One added column. */
  public sealed interface Function extends Serializable {}

  /** The functions of a row's place, which take no argument. */
  public enum Ranking implements Function {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  /** The argument of the row so many later, or earlier if the number is negative. */
  public record Shift(long rows) implements Function {}

  /** The latest argument that is not null. */
  public record Fill() implements Function {}

  /** A count, an exact sum or a least value over a frame. The argument is the row's state. */
  public record Framed(Total total, Frame frame) implements Function {}

  /**
   * Counts from 1, and goes up after a longer gap. The argument is a key field; without one, it is
   * null.
   */
  public record Session(Tolerance gap) implements Function {}

  /** Takes each row with the packed values that are added to it. */
  @FunctionalInterface
  public interface Output {
    void add(KeyedRecord keyed, Slice row, Slice added) throws IOException;
  }

  /** The operator for one partition, which holds so many bytes in memory. */
  public Run into(long budget, Output out) {
    return new Run(budget, out);
  }

  /** One partition's pass. Its last rows come when it is flushed; closing it frees the disk. */
  public final class Run implements RecordSink, Closeable {
    private final Output out;
    private final CurrentKey key = new CurrentKey(order);
    private final RecordLog log;
    private final RecordLog.Cursor current;
    private final WindowColumn[] columns;
    private final Packed.Fields fields = new Packed.Fields();
    private final ByteSink added = new ByteSink();
    private final Slice view = new Slice();

    private Run(long budget, Output out) {
      this.out = out;
      this.log = new RecordLog(budget / 2);
      this.current = log.cursor();
      this.columns = new WindowColumn[functions.size()];
      Arrays.setAll(
          columns,
          i -> WindowColumn.of(functions.get(i), i + 1, log, current, budget / 2 / columns.length));
    }

    @Override
    public void add(KeyedRecord record) throws IOException {
      if (key.moveTo(record)) {
        flush();
      }
      if (log.add(record)) {
        emit();
      }
    }

    @Override
    public void flush() throws IOException {
      log.end();
      emit();
      close();
    }

    /** Passes on each row for which all functions have seen enough. */
    private void emit() throws IOException {
      for (KeyedRecord record = current.record(); record != null; record = current.record()) {
        for (WindowColumn column : columns) {
          if (!column.prepare()) {
            return;
          }
        }
        added.clear();
        for (WindowColumn column : columns) {
          column.write(added);
        }
        out.add(record, requireNonNull(fields.reset(record.value(view)).next()), added.slice());
        current.advance();
      }
    }

    @Override
    public void close() throws IOException {
      log.clear();
      for (WindowColumn column : columns) {
        column.reset();
      }
    }
  }
}
