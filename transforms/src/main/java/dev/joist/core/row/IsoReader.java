package dev.joist.core.row;

import dev.joist.core.bytes.Slice;
import dev.joist.core.key.IsoText;

/** Reads {@link IsoText} into moments. White space may surround it. For one thread. */
public final class IsoReader {
  private boolean hadTime;
  private boolean hadOffset;

  /** Reads a date, perhaps followed by {@code T} or a space, a time and an offset. */
  public boolean readDateTime(Slice text, Moment into) {
    byte[] from = text.array();
    int start = IsoText.strippedStart(from, text.start(), text.end());
    int end = IsoText.strippedEnd(from, start, text.end());
    int dateEnd = IsoText.dateEnd(from, start, end);
    long day = IsoText.day(from, start, dateEnd);
    long nanos = day == IsoText.NONE ? IsoText.NONE : IsoText.afterDate(from, dateEnd, end);
    if (nanos == IsoText.NONE) {
      return false;
    }
    hadTime = dateEnd < end;
    hadOffset = IsoText.hasOffset(from, dateEnd, end);
    into.set(day, nanos);
    return true;
  }

  /** Whether the date that was last read had a time. */
  public boolean hadTime() {
    return hadTime;
  }

  /** Whether what was last read is an instant, and not a local time. */
  public boolean hadOffset() {
    return hadOffset;
  }

  /** Reads a time of day, from 0:00 to 24:00. */
  public boolean readTime(Slice text, Moment into) {
    byte[] from = text.array();
    int start = IsoText.strippedStart(from, text.start(), text.end());
    long nanos = IsoText.time(from, start, IsoText.strippedEnd(from, start, text.end()));
    if (nanos == IsoText.NONE) {
      return false;
    }
    hadTime = false;
    hadOffset = false;
    into.set(0, nanos);
    return true;
  }
}
