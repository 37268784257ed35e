package dev.joist.format.text;

import dev.joist.Limits;
import dev.joist.UsageException;
import dev.joist.Wording;
import java.io.IOException;
import java.io.InputStream;

/** Text without its last lines. It holds lines back until enough have come after them. */
final class Footerless extends InputStream {
  private final InputStream text;
  private final int lines;
  private byte[] buffer = new byte[64 << 10];
  private int position;
  private int released;
  private int limit;
  private boolean ended;

  Footerless(InputStream text, int lines) {
    this.text = text;
    this.lines = lines;
  }

  @Override
  public int read() throws IOException {
    return release() ? Byte.toUnsignedInt(buffer[position++]) : -1;
  }

  @Override
  public int read(byte[] into, int start, int length) throws IOException {
    if (!release()) {
      return -1;
    }
    int count = Math.min(length, released - position);
    System.arraycopy(buffer, position, into, start, count);
    position += count;
    return count;
  }

  /** Reads on until some bytes are known to be above the footer, and says whether there are any. */
  private boolean release() throws IOException {
    while (position == released && !ended) {
      int held = limit - position;
      if (held > Limits.RECORD_BYTES) {
        throw new UsageException(
            Wording.mark("the lines of --skip-footer may have %d MB in all")
                .formatted(Limits.RECORD_BYTES >> 20));
      }
      byte[] target = 2 * held > buffer.length ? new byte[2 * held] : buffer;
      System.arraycopy(buffer, position, target, 0, held);
      buffer = target;
      position = 0;
      limit = held + text.readNBytes(buffer, held, buffer.length - held);
      ended = limit < buffer.length;
      released = startOfLastLines();
    }
    return position < released;
  }

  private int startOfLastLines() {
    int at = limit;
    for (int line = 0; line < lines && at > 0; line++) {
      at -= buffer[at - 1] == '\n' ? 1 : 0;
      at -= at > 0 && buffer[at - 1] == '\r' ? 1 : 0;
      while (at > 0 && !Bytes.isBreak(buffer[at - 1])) {
        at--;
      }
    }
    return at;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
