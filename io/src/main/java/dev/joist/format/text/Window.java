package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.Limits;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;

/** A buffer that moves over decoded text. */
final class Window implements Closeable {
  private static final int FIRST_CAPACITY = 8 << 10;
  private static final int USUAL_CAPACITY = 128 << 10;

  /** The longest record, and a CRLF. */
  private static final int MAX_CAPACITY = Limits.RECORD_BYTES + 2;

  /** The file's name, for messages. */
  final String file;

  byte[] array = new byte[0];
  int position;
  int limit;

  /** Whether the text ends at {@link #limit}. */
  boolean ended;

  /** The offset at which the range's own text ends. It is known before any byte past it is. */
  long cut = Long.MAX_VALUE;

  private final InputStream text;
  private final LongSupplier cutIfKnown;
  private final LongSupplier storedPosition;
  private long base;

  /**
   * Only decoding tells where in the text a stored offset falls, so the cut comes to light late.
   */
  Window(String file, InputStream text, LongSupplier cutIfKnown, LongSupplier storedPosition) {
    this.file = file;
    this.text = text;
    this.cutIfKnown = cutIfKnown;
    this.storedPosition = storedPosition;
  }

  /** The bytes before {@link #position}. */
  long offset() {
    return base + position;
  }

  long storedPosition() {
    return storedPosition.getAsLong();
  }

  int available() {
    return limit - position;
  }

  /** Whether a byte that is no line feed is among those available. */
  boolean holds(byte wanted) {
    long pattern = Bytes.spread(wanted);
    for (int at = position; at < limit; at += Long.BYTES) {
      if (Bytes.every(Bytes.word(array, at, limit), pattern) != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Drops what is before the position and reads on. The buffer doubles while a record fills it, so
   * that scanning a long record again after each call takes linear time in all.
   *
   * @return false if the buffer is full and may not grow
   */
  boolean fill() throws IOException {
    int kept = available();
    if (kept == MAX_CAPACITY) {
      return false;
    }
    int usual = Math.min(USUAL_CAPACITY, Math.max(FIRST_CAPACITY, 2 * array.length));
    int capacity = Math.min(MAX_CAPACITY, Math.max(usual, 2 * kept));
    byte[] target = capacity == array.length ? array : new byte[capacity];
    System.arraycopy(array, position, target, 0, kept);
    array = target;
    base += position;
    position = 0;
    limit = kept;
    while (limit < capacity && !ended) {
      // A file's stream copies through native memory as large as the request.
      int read = text.read(array, limit, Math.min(capacity - limit, USUAL_CAPACITY));
      ended = read < 0;
      limit += Math.max(read, 0);
    }
    cut = Math.min(cutIfKnown.getAsLong(), ended ? base + limit : Long.MAX_VALUE);
    return true;
  }

  /** Reads until so many bytes are available or the text ends, and tells which. */
  boolean require(int bytes) throws IOException {
    while (available() < bytes && !ended) {
      fill();
    }
    return available() >= bytes;
  }

  void skip(long bytes) throws IOException {
    for (long left = bytes; left > 0 && require(1); ) {
      int step = (int) Math.min(left, available());
      position += step;
      left -= step;
    }
  }

  /** Moves past the next line break, however far it is, or to the end. */
  void skipLine() throws IOException {
    do {
      position = Bytes.findBreak(array, position, limit);
    } while (position == limit && require(1));
    require(2);
    position = Bytes.afterBreak(array, position, limit);
  }

  /**
   * Scans the row at the position, reading on until all of it is here, and stays before it.
   *
   * @return false if it is longer than a record may be
   */
  boolean scan(ScannedRow row) throws IOException {
    row.scan(array, position, limit);
    while (!holdsAllOf(row) && !ended) {
      if (!fill()) {
        return false;
      }
      row.scan(array, position, limit);
    }
    return row.end - row.start <= Limits.RECORD_BYTES;
  }

  /** Whether a row's end is in sight, with the byte that may follow a CR. */
  boolean holdsAllOf(ScannedRow row) {
    return row.end + 1 < limit;
  }

  /** The error for a row that is too long or whose quote never closes. */
  BadDataException endless(ScannedRow row, String place) {
    String most = (Limits.RECORD_BYTES >> 20) + " MB, the limit for a record";
    String problem =
        row.unclosed && row instanceof FieldRow fields
            ? "a quote is not closed %s; close it, write a quote inside quotes as \"\", or say %s"
                .formatted(
                    ended ? "before the end of the file" : "within " + most, fields.otherReadings())
            : "the row is longer than " + most + mark("; check --input-format");
    return new BadDataException(
        "%s, %s: in %s, %s".formatted(file, place, row.whole().quoted(), problem));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
