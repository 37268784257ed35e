package dev.joist.format.text;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;

/**
 * Unpacks a long stream on a second thread, which ends with the stream. A file that cannot be split
 * then uses two cores. It starts only past what a sample reads, which must know its stored
 * position.
 */
final class ReadAheadStream extends ProxyInputStream {
  private static final long START = 20 << 20;
  private static final int BUFFER_BYTES = 1 << 20;

  private long passed;

  ReadAheadStream(InputStream decompressed) {
    super(decompressed);
  }

  @Override
  protected void afterRead(int bytes) throws IOException {
    if (passed < START && bytes > 0) {
      passed += bytes;
      if (passed >= START) {
        in =
            ReadAheadInputStream.builder()
                .setInputStream(neverEndingQuietly(in))
                .setBufferSize(BUFFER_BYTES)
                .get();
      }
    }
  }

  /**
   * The library takes an {@code EOFException}, which here means a cut file, for the end of the
   * stream.
   */
  private static InputStream neverEndingQuietly(InputStream in) {
    return new ProxyInputStream(in) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw new IOException(e.getMessage(), e);
      }
    };
  }
}
