package dev.joist.source.bucket;

import static dev.joist.Wording.mark;

import dev.joist.block.BlockCompression;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinShape;
import dev.joist.core.sort.CurrentKey;
import dev.joist.core.sort.SortingCursor;
import dev.joist.source.read.Reading;
import dev.joist.source.read.TableScan;
import java.io.IOException;
import java.util.function.Consumer;

/** One task's records of one part, checked as they are read: in order, and in the right part. */
final class BucketCursor implements RecordCursor {
  private final BucketPlan plan;
  private final BucketRead read;
  private final int task;
  private final TableScan scan;
  private final RecordCursor records;
  private final CurrentKey key;
  private final Consumer<Tally> tallies;
  private boolean ours;

  BucketCursor(
      BucketPlan plan,
      BucketRead read,
      int task,
      Reading reading,
      BlockCompression compression,
      Consumer<Tally> tallies) {
    this.tallies = tallies;
    this.plan = plan;
    this.read = read;
    this.task = task;
    this.scan = reading.scan(read.splits());
    this.records =
        read.isSorted() ? scan : new SortingCursor(scan, plan.key().order(), compression);
    this.key = new CurrentKey(plan.key().order());
  }

  @Override
  public boolean next() throws IOException {
    // Rows with a missing key, and the counts, are handled by the first task that reads a
    // part.
    boolean first = task == read.firstTask();
    while (records.next()) {
      KeyedRecord record = records.record();
      if (record.keyLength() == 0) {
        JoinShape.putFirst(record);
      } else if (!key.isOf(record)) {
        enter(record);
      }
      if (record.keyLength() == 0 ? first : ours) {
        return true;
      }
    }
    if (first) {
      tallies.accept(scan.tally());
    }
    return false;
  }

  private void enter(KeyedRecord record) throws IOException {
    if (key.isAfter(record)) {
      throw broken(
          record,
          "comes after '" + plan.key().describe(key.bytes()) + "', so the part is not sorted");
    }
    int home = plan.taskOf(record);
    if (!read.isReadBy(home)) {
      throw broken(record, "does not belong in this part");
    }
    ours = home == task;
    key.moveTo(record);
  }

  private NotBucketedException broken(KeyedRecord record, String problem) throws IOException {
    String message =
        mark("the key '%s' %s; join with --strategy tagged, or run joist bucket on this input")
            .formatted(plan.key().describe(record.key(new Slice())), problem);
    return new NotBucketedException(
        read.isSorted()
            ? scan.fault(message).text()
            : read.splits().get(0).file().name() + ", or another file of its bucket: " + message);
  }

  @Override
  public KeyedRecord record() {
    return records.record();
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
