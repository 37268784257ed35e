package dev.joist.format.text;

import static java.util.Objects.requireNonNull;

import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.Dialect;
import dev.joist.format.RowReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of line-based text that start from a window's position up to and at its cut. */
final class TextReader implements RowReader {
  private final Window window;
  private final Head head;
  private final @Nullable Suspects suspects;
  private final boolean foreign;

  private final TextCheck check;
  private final Surroundings surroundings;
  private final long origin;
  private ScannedRow row;
  private boolean allIrregular;
  private boolean doubtsQuotes;
  private boolean unusual;
  private @Nullable RowMender mender;

  /** What is shown in place of the row, if that was irregular. */
  private @Nullable Row mended;

  private @Nullable String suspicion;
  private long emptyRows;
  private long offset;
  private long linesBefore;
  private long linesPassed;
  private boolean done;

  /** Offsets are those of the window, plus {@code origin}. */
  TextReader(
      Window window,
      ScannedRow row,
      Head head,
      Encoding encoding,
      Surroundings surroundings,
      long origin) {
    this.window = window;
    this.head = head;
    this.suspects = head.suspects();
    this.foreign = surroundings.isForeign();

    this.doubtsQuotes = surroundings.doubtsQuotes();
    use(row);
    this.check = new TextCheck(encoding);
    this.surroundings = surroundings;
    this.origin = origin;
  }

  private void use(ScannedRow scanner) {
    row = scanner;
    mender =
        foreign && scanner instanceof FieldRow fields
            ? new RowMender(fields.dialect, fields.columns(), head.leniency(), head.unnamed())
            : null;
    allIrregular = mender != null && mender.mendsAll();
  }

  @Override
  public boolean next() throws IOException {
    while (hasRow()) {
      boolean whole = window.scan(row);
      unusual = !(whole && isUsual());
      if (!unusual) {
        pass();
        return true;
      }
      if (takeUnusual(whole)) {
        return true;
      }
    }
    return false;
  }

  /** Says whether a row that needs a second look is data. */
  private boolean takeUnusual(boolean whole) throws IOException {
    mended = null;
    examine(whole);
    boolean filler = row.isBlank() && foreign;
    return filler ? takeBlank() : take();
  }

  /**
   * Whether the row is data as it stands. Nearly all are, so this test is all that they pay for.
   */
  private boolean isUsual() {
    return row.isSound()
        && (row.ascii || check.accepts(row.whole()))
        && !row.isBlank()
        && !allIrregular
        && !(row.quoted && doubtsQuotes)
        && (suspects == null || !suspects.mayInclude(row, window));
  }

  /** Says whether a blank row is data. */
  private boolean takeBlank() {
    boolean kept = head.leniency().contains(RowMender.Leniency.EMPTY_ROWS);
    if (mender != null && row instanceof FieldRow fields) {
      // A program that has a word for null writes no filler.
      if (fields.fits() && fields.dialect.nullWord() != null) {
        return true;
      }
      mended = kept ? mender.empty(fields) : null;
    }
    emptyRows += kept ? 0 : 1;
    return kept;
  }

  /** Says whether any other row is. */
  private boolean take() throws IOException {
    if (!row.ascii && !check.accepts(row.whole())) {
      throw fault(check.problem(row.whole()));
    }
    if (mender == null || !(row instanceof FieldRow fields)) {
      String problem = row.problem();
      if (problem != null) {
        throw fault(problem);
      }
      return true;
    }
    if (fields instanceof EscapedRow && isEndMark(fields)) {
      return false;
    }
    if (!mender.isRegular(fields)) {
      mended = mender.mend(fields);
      if (mended == null) {
        UnnamedColumns.refuseValue(head, fields, window.file);
        throw fault(mender.problem(fields));
      }
    }
    return suspicion == null || !requireNonNull(suspects).skips();
  }

  private boolean isEndMark(FieldRow fields) throws IOException {
    if (fields.dialect.escapes() != Dialect.Escapes.POSTGRES
        || !RowMender.isEndMark(fields.whole())) {
      return false;
    }
    // The row is lost once the window moves.
    byte[] mark = fields.whole().toArray();
    if (window.require(1)) {
      throw new BadRowException(
          window.file,
          place(),
          "'\\.' ends PostgreSQL's data, but more follows; leave that out with --skip-footer",
          mark);
    }
    return true;
  }

  /** Passes all rows, good or bad, and returns how many lines they took. */
  long countLines() throws IOException {
    while (hasRow()) {
      examine(window.scan(row));
    }
    return linesPassed;
  }

  private boolean hasRow() throws IOException {
    offset = window.offset();
    linesBefore = linesPassed;
    return (offset <= window.cut && (window.available() > 0 || window.require(1))) || stop();
  }

  private void pass() {
    window.position = Bytes.afterBreak(window.array, row.end, window.limit);
    linesPassed += 1 + row.innerBreaks;
  }

  /** Settles where the row that was just scanned ends and whether it is suspect, and passes it. */
  private void examine(boolean scannedWhole) throws IOException {
    boolean inDoubt = row.quoted && doubtsQuotes;
    boolean whole = inDoubt ? reconsider(scannedWhole) : scannedWhole;
    if (!whole || row.unclosed) {
      throw window.endless(row, place());
    }
    suspicion = suspects == null ? null : suspects.about((FieldRow) row, window);
    pass();
  }

  private boolean reconsider(boolean whole) throws IOException {
    ScannedRow right = surroundings.metQuotes((FieldRow) row);
    doubtsQuotes = surroundings.doubtsQuotes();
    if (right == row) {
      return whole;
    }
    use(right);
    return window.scan(row);
  }

  private boolean stop() throws IOException {
    if (!done) {
      done = true;
      surroundings.stopped(offset - window.cut);
    }
    return false;
  }

  private String place() throws IOException {
    return surroundings.place(linesBefore, offset());
  }

  @Override
  public Row row() {
    return unusual && mended != null ? mended : row;
  }

  @Override
  public @Nullable String suspicion() {
    return unusual ? suspicion : null;
  }

  @Override
  public long emptyRows() {
    return emptyRows;
  }

  @Override
  public long offset() {
    return origin + offset;
  }

  @Override
  public long storedPosition() {
    return window.storedPosition();
  }

  @Override
  public BadRowException fault(String problem) throws IOException {
    return new BadRowException(window.file, place(), problem, row.whole().toArray());
  }

  @Override
  public void close() throws IOException {
    window.close();
  }
}
