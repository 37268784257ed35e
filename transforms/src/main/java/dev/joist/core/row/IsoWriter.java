package dev.joist.core.row;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.Days;

/** Writes dates and times as ISO 8601: always with seconds, and with no needless decimals. */
final class IsoWriter {
  private static final int LAST_PLAIN_YEAR = 9999;

  private IsoWriter() {}

  static void write(ColumnType type, Slice value, ByteSink out) {
    long unit = Moment.nanosPerUnit(type);
    if (type instanceof ColumnType.Timestamp timestamp) {
      date(Moment.dayOf(value, unit), out);
      out.write('T');
      time(Moment.nanoOf(value, unit), out);
      if (timestamp.zoned()) {
        out.write('Z');
      }
    } else if (type instanceof ColumnType.Time) {
      long units = Packed.getLong(value);
      if (units < 0 || units > Moment.NANOS_PER_DAY / unit) {
        throw new BadDataException("the " + type + " value " + units + " is not a time of day");
      }
      time(units * unit, out);
    } else {
      date(Packed.getLong(value), out);
    }
  }

  private static void date(long day, ByteSink out) {
    long civil = Days.civil(day);
    long year = civil >> 9;
    if (year < 0 || year > LAST_PLAIN_YEAR) {
      out.write(year < 0 ? '-' : '+');
    }
    if (Math.abs(year) > LAST_PLAIN_YEAR) {
      NumberText.write(Math.abs(year), 0, out);
    } else {
      padded((int) Math.abs(year), 4, out);
    }
    out.write('-');
    padded((int) (civil >> 5) & 15, 2, out);
    out.write('-');
    padded((int) civil & 31, 2, out);
  }

  private static void time(long nanoOfDay, ByteSink out) {
    int second = (int) (nanoOfDay / Moment.NANOS_PER_SECOND);
    padded(second / 3600, 2, out);
    out.write(':');
    padded(second / 60 % 60, 2, out);
    out.write(':');
    padded(second % 60, 2, out);
    int fraction = (int) (nanoOfDay % Moment.NANOS_PER_SECOND);
    if (fraction > 0) {
      int digits = Moment.NANO_DIGITS;
      for (; fraction % 10 == 0; fraction /= 10) {
        digits--;
      }
      out.write('.');
      padded(fraction, digits, out);
    }
  }

  private static void padded(int value, int digits, ByteSink out) {
    byte[] to = out.reserve(digits);
    int rest = value;
    for (int at = out.size() + digits - 1; at >= out.size(); at--) {
      to[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    out.setSize(out.size() + digits);
  }
}
