package dev.joist.sink;

import dev.joist.core.block.RecordSink;
import java.io.Closeable;
import java.io.IOException;

/** One attempt at one partition. A record's value is its payload. */
public interface PartWriter extends RecordSink, Closeable {
  /** Completes the part. Closing the writer without this abandons it. */
  Receipt finish() throws IOException;
}
