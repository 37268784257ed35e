package dev.joist.source.read;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.row.Row;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.BadRowException;
import dev.joist.format.LiveProgress;
import dev.joist.format.RowReader;
import dev.joist.source.step.RowStep;
import dev.joist.storage.Parallel;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The records of some splits, in order: read, aligned, filtered and keyed. */
public final class TableScan implements RecordCursor {
  private static final int PROGRESS_ROWS = 1 << 14;

  private final Reading reading;
  private final RowKeyer keyer;
  private final Deque<Split> splits;
  private final Parallel.Work<Split, RowReader> opener;
  private final Tally noticed = new Tally();
  private @Nullable Open current;
  private KeyedRecord record = new KeyedRecord();
  private long advances;
  private long rows;
  private long filtered;
  private long rejected;
  private long decodedBytes;

  /** The split being read. */
  private static final class Open {
    final Split split;
    final RowReader reader;
    final RowStep.Worker[] steps;
    final BadRows.Log log;
    long reported;

    Open(Split split, RowReader reader, BadRows.Log log) {
      this.split = split;
      this.reader = reader;
      this.steps = split.file().steps().stream().map(RowStep::start).toArray(RowStep.Worker[]::new);
      this.log = log;
      this.reported = split.range().start();
    }

    void progress(long position) {
      LiveProgress.BYTES_READ.add(position - reported);
      reported = position;
    }
  }

  public TableScan(Reading reading, List<Split> splits, Parallel.Work<Split, RowReader> opener) {
    this.reading = reading;
    this.keyer = reading.keyers().create();
    this.splits = new ArrayDeque<>(splits);
    this.opener = opener;
  }

  @Override
  public boolean next() throws IOException {
    while (true) {
      Open open = current;
      if (open == null) {
        if (!openNext()) {
          return false;
        }
      } else if (advance(open)) {
        return true;
      }
    }
  }

  /** Reads one row, and says whether it gave a record. */
  private boolean advance(Open open) throws IOException {
    if (++advances % PROGRESS_ROWS == 0) {
      checkIn(open);
    }
    try {
      if (!read(open)) {
        finish(open);
        return false;
      }
      return take(open);
    } catch (BadRowException e) {
      blame(open.split);
      open.log.add(e);
      rejected++;
      return false;
    } catch (BadDataException e) {
      blame(open.split);
      throw e;
    } catch (IOException e) {
      throw naming(open.split, e);
    }
  }

  private boolean read(Open open) throws IOException {
    try {
      return open.reader.next();
    } catch (BadDataException e) {
      throw e.blame(reading.step());
    }
  }

  private static void checkIn(Open open) throws IOException {
    open.progress(open.reader.storedPosition());
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("The job was cancelled");
    }
  }

  private boolean take(Open open) throws IOException {
    Row row = open.reader.row();
    long position = open.split.position(open.reader.offset());
    try {
      for (RowStep.Worker step : open.steps) {
        row = step.apply(row, position);
        if (row == null) {
          filtered++;
          return false;
        }
      }
      String suspicion = open.reader.suspicion();
      if (suspicion != null) {
        throw new BadDataException(suspicion);
      }
      record = keyer.record(row, position);
    } catch (PlanAgainException e) {
      throw e;
    } catch (BadDataException e) {
      throw open.reader.fault(String.valueOf(e.getMessage())).blame(e.step());
    }
    rows++;
    return true;
  }

  private boolean openNext() throws IOException {
    if (splits.isEmpty()) {
      return false;
    }
    Split split = splits.remove();
    try {
      current =
          new Open(
              split,
              opener.apply(split),
              reading.badRows().open(BadRows.piece(reading.input(), split.number())));
    } catch (BadDataException e) {
      blame(split);
      throw e;
    } catch (IOException e) {
      throw naming(split, e);
    }
    return true;
  }

  private void finish(Open open) throws IOException {
    decodedBytes += open.reader.offset();
    noticed.add(Reading.empty(reading.input()), open.reader.emptyRows());
    open.split.file().checkUnchanged(reading.storage());
    for (RowStep.Worker step : open.steps) {
      step.report(noticed);
    }
    open.progress(open.split.range().end());
    close();
    open.log.complete();
  }

  /**
   * What looks like damage may be a file that has changed. One look tells for a scan's first fault.
   */
  private void blame(Split split) throws IOException {
    if (rejected == 0) {
      split.file().checkUnchanged(reading.storage());
    }
  }

  /** Adds a split after the others, also once those have been read. */
  void append(Split split) {
    splits.add(split);
  }

  private IOException naming(Split split, IOException failure) throws IOException {
    if (failure instanceof FileNotFoundException || failure instanceof NoSuchFileException) {
      throw new BadDataException(
          split.file().name()
              + " cannot be opened by a worker; it was removed, or is not on a file system that all workers share",
          failure);
    }
    blame(split);
    return new IOException(
        split.file().name() + " cannot be read: " + failure.getMessage(), failure);
  }

  @Override
  public KeyedRecord record() {
    return record;
  }

  /** The error for a fault in the current record, which names its file and line. */
  public BadRowException fault(String problem) throws IOException {
    return requireNonNull(current).reader.fault(problem);
  }

  /** The decoded bytes before the current row, or in all after the last. */
  long decodedBytes() {
    return decodedBytes + (current == null ? 0 : current.reader.offset());
  }

  /** What this scan has counted. Call it once, at the end. */
  public Tally tally() {
    noticed.add(Reading.rowsIn(reading.input()), rows);
    noticed.add(Reading.filtered(reading.input()), filtered);
    noticed.add(Reading.rejected(reading.input()), rejected);
    keyer.report(noticed);
    return noticed;
  }

  /** Hands all records to {@code sink}, and returns the tally. */
  public Tally drainTo(RecordSink sink) throws IOException {
    while (next()) {
      sink.add(record);
    }
    return tally();
  }

  @Override
  public void close() throws IOException {
    Open open = current;
    current = null;
    if (open != null) {
      open.reader.close();
    }
  }

  /** Takes an earlier step's tally into this one's. */
  void carry(Tally earlier) {
    noticed.addAll(earlier);
  }
}
