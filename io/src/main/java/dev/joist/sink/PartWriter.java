package dev.joist.sink;

import dev.joist.core.batch.ColumnSink;
import java.io.Closeable;
import java.io.IOException;

/** One attempt at one partition. A record's value is its payload. */
public interface PartWriter extends ColumnSink, Closeable {
  /** Completes the part. Closing the writer without this abandons it. */
  Receipt finish() throws IOException;
}
