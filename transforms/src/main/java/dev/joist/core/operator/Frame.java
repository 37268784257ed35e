package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.Tolerance;
import java.io.Serializable;

/** The rows of a group that a window's aggregate covers, as seen from one of them. */
public record Frame(Bound start, Bound end) implements Serializable {
  /** All rows up to and with the current one. */
  public static final Frame RUNNING = new Frame(Edge.FIRST, new Rows(0));

  /** All rows of the group. */
  public static final Frame WHOLE = new Frame(Edge.FIRST, Edge.LAST);

  /** One end of a frame. It never moves backwards as the current row moves on. */
  public sealed interface Bound extends Serializable {
    /** A locator for one thread. */
    Locator locator();
  }

  /** Places rows against a bound. */
  @FunctionalInterface
  interface Locator {
    /** Negative if a row lies before the bound, 0 if on it, and positive if after it. */
    int locate(RecordLog.Cursor row, RecordLog.Cursor current);
  }

  /** An end of the group. */
  public enum Edge implements Bound {
    FIRST,
    LAST;

    @Override
    public Locator locator() {
      int side = this == FIRST ? 1 : -1;
      return (row, current) -> side;
    }
  }

  /** The row so many later, or earlier if the number is negative. */
  public record Rows(long offset) implements Bound {
    @Override
    public Locator locator() {
      return (row, current) -> Long.compare(row.number() - current.number(), offset);
    }
  }

  /** The rows that tie with the current one in the group's order. */
  public record Peers() implements Bound {
    @Override
    public Locator locator() {
      Slice one = new Slice();
      Slice other = new Slice();
      return (row, current) -> order(row, one).compare(order(current, other));
    }
  }

  /**
   * The rows whose value is so far from the current one's. The group's order must be one field.
   * Rows that lack it come last, and are at any distance only from each other.
   *
   * @param direction -1 for preceding, 1 for following
   */
  public record Value(int direction, Tolerance distance, boolean descending) implements Bound {
    @Override
    public Locator locator() {
      Tolerance.Gauge gauge = distance.gauge(descending ? 0xFF : 0);
      Slice one = new Slice();
      Slice other = new Slice();
      return (row, current) -> {
        int side = order(row, one).compare(order(current, other));
        if (isMissing(one) || isMissing(other)) {
          return side;
        }
        return Integer.signum(side) == -direction
            ? -direction
            : direction * gauge.excess(one, other);
      };
    }

    private static boolean isMissing(Slice field) {
      return KeyEncoding.isMissing(field.array(), field.start());
    }
  }

  /** A row's fields in the group's order, without its position. */
  static Slice order(RecordLog.Cursor row, Slice into) {
    requireNonNull(row.record()).order(into);
    return into.set(into.array(), into.start(), into.length() - Long.BYTES);
  }
}
