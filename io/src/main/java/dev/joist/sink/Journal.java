package dev.joist.sink;

import dev.joist.core.bytes.ByteSink;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;

/** How a lock stores its lists: a version, then rows of strings, each list after its length. */
final class Journal {
  private static final int VERSION = 1;
  private static final Coder<List<List<String>>> ROWS =
      ListCoder.of(ListCoder.of(StringUtf8Coder.of()));

  private Journal() {}

  static byte[] encode(List<List<String>> rows) throws IOException {
    ByteSink out = new ByteSink();
    out.write(VERSION);
    ROWS.encode(rows, out);
    return out.toArray();
  }

  static List<List<String>> decode(InputStream stored) throws IOException {
    InputStream in = new BufferedInputStream(stored);
    if (in.read() != VERSION) {
      throw new IOException("the record of a change is damaged, or is of a newer Joist");
    }
    return ROWS.decode(in);
  }
}
