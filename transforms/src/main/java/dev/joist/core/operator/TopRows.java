package dev.joist.core.operator;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.block.RecordSink;
import dev.joist.core.sort.FirstRows;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the first records of all, whatever their keys. */
public final class TopRows {
  private TopRows() {}

  /**
   * Before the shuffle: drops records that so many better ones have passed. Their keys must be
   * bytes that sort.
   */
  public static final class Early implements RecordSink {
    private final KeyedRecord keyless = new KeyedRecord();
    private final RecordSink out;
    private final FirstRows best;
    private KeyedRecord whole = keyless;

    public Early(int count, RecordSink out) {
      this.out = out;
      this.best = new FirstRows(count, Memory.bufferBytes(), unused -> out.add(whole));
    }

    @Override
    public void add(KeyedRecord record) throws IOException {
      whole = record;
      best.add(keyless.setKey(record.keyArray(), record.keyStart(), 0, record.sortLength()));
    }

    /** The sort key that a record must beat; null while any will do. */
    public byte @Nullable [] cutoff() {
      return best.cutoff(0);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }
  }

  /** After the sort, which must have one partition. */
  public static RecordStage exact(long count) {
    return out ->
        new RecordSink() {
          private long kept;

          @Override
          public void add(KeyedRecord record) throws IOException {
            if (kept++ < count) {
              out.add(record);
            }
          }
        };
  }
}
