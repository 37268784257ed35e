package dev.joist.core.operator;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that takes a group's values in order from the sorter, and so never holds them all.
 */
public sealed interface OrderedAggregate extends Serializable {
  /** Its way through one group after another, for one thread. */
  interface Walk {
    /**
     * Takes the next value, which may be the last one again.
     *
     * @param times how often it occurs
     * @param count how many values the group has in all
     */
    void take(Slice value, long times, long count);

    /** Appends the group's result as a packed field, and forgets the group. */
    void finish(ByteSink out);
  }

  /** A walk whose results have this type. */
  Walk walk(ColumnType type);

  /** How many different values there are. A value is a key field. */
  record DistinctCount() implements OrderedAggregate {
    @Override
    public Walk walk(ColumnType type) {
      return new Walk() {
        private final ByteSink previous = new ByteSink();
        private long distinct;

        @Override
        public void take(Slice value, long times, long count) {
          if (distinct == 0 || value.compare(previous.slice()) != 0) {
            distinct++;
            previous.clear();
            previous.write(value);
          }
        }

        @Override
        public void finish(ByteSink out) {
          Packed.writeField(distinct, out);
          distinct = 0;
        }
      };
    }
  }

  /**
   * The value that lies a fraction of the way from the first to the last, between its two
   * neighbours if need be. A value is a key field of a number.
   */
  record Quantile(BigDecimal fraction) implements OrderedAggregate {
    @Override
    public Walk walk(ColumnType type) {
      return new Interpolation(fraction, type);
    }
  }

  /**
   * All values as a list, or as one text. A value is a state of {@link Total.Least}, whose rank is
   * the row's place in its group.
   *
   * @param separator null for a list
   */
  record Collected(String name, @Nullable String separator) implements OrderedAggregate {
    @Override
    public Walk walk(ColumnType type) {
      byte[] between = separator == null ? null : separator.getBytes(UTF_8);
      return new Walk() {
        private final ByteSink all = new ByteSink();
        private final Packed.Fields field = new Packed.Fields();
        private boolean isEmpty = true;

        @Override
        public void take(Slice value, long times, long count) {
          Slice element = Total.Least.field(value);
          if (between != null) {
            element = requireNonNull(field.reset(element).next());
            all.write(between, 0, isEmpty ? 0 : between.length);
          }
          if (element.length() > Limits.COLLECTED_BYTES - all.size()) {
            throw new BadDataException(
                mark("column '%s' would collect over %d MiB for one group; make the groups smaller, or keep fewer rows with --first or filter (where ...)")
                    .formatted(name, Limits.COLLECTED_BYTES >> 20));
          }
          all.write(element);
          isEmpty = false;
        }

        @Override
        public void finish(ByteSink out) {
          if (isEmpty) {
            Packed.writeNull(out);
          } else {
            Packed.writeField(all.slice(), out);
          }
          all.clear();
          isEmpty = true;
        }
      };
    }
  }
}
