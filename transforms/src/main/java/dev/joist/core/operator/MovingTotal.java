package dev.joist.core.operator;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import java.io.Closeable;
import java.io.IOException;

/**
 * An aggregate over a frame. Rows leave in the order in which they entered, and each costs constant
 * time on average. It takes the states of single rows, as its {@link Total} has them.
 */
interface MovingTotal extends Closeable {
  /** The moving form of a count, an exact sum or a least value. */
  static MovingTotal of(Total total, Frame frame, long budget) {
    if (total instanceof ExactSum sum) {
      return new MovingSum(sum);
    }
    return total == Total.Count.INSTANCE ? new Count() : new Least(frame, budget);
  }

  void enter(Slice state) throws IOException;

  void leave(Slice state) throws IOException;

  /** Appends the result as a packed field. */
  void writeResult(ByteSink out) throws IOException;

  /** Forgets all rows. More may then enter. */
  @Override
  void close() throws IOException;

  /** How many rows have a state. */
  final class Count implements MovingTotal {
    private long count;

    @Override
    public void enter(Slice state) {
      count++;
    }

    @Override
    public void leave(Slice state) {
      count--;
    }

    @Override
    public void writeResult(ByteSink out) {
      Packed.writeField(count, out);
    }

    @Override
    public void close() {
      count = 0;
    }
  }

  /**
   * Keeps the rows that no later one beats, which are therefore in ascending order. The first is
   * the least, until it leaves.
   */
  final class Least implements MovingTotal {
    private final SpillingDeque candidates;
    private final boolean rowsLeave;

    Least(Frame frame, long budget) {
      this.candidates = new SpillingDeque(budget);
      this.rowsLeave = frame.start() != Frame.Edge.FIRST;
    }

    @Override
    public void enter(Slice state) throws IOException {
      while (!candidates.isEmpty() && candidates.last().compare(state) > 0) {
        candidates.removeLast();
      }
      if (rowsLeave || candidates.isEmpty()) {
        candidates.addLast(state);
      }
    }

    @Override
    public void leave(Slice state) throws IOException {
      if (candidates.first().compare(state) == 0) {
        candidates.removeFirst();
      }
    }

    @Override
    public void writeResult(ByteSink out) throws IOException {
      if (candidates.isEmpty()) {
        Packed.writeNull(out);
      } else {
        out.write(Total.Least.field(candidates.first()));
      }
    }

    @Override
    public void close() throws IOException {
      candidates.close();
    }
  }
}
