package dev.joist.format.text;

import dev.joist.core.bytes.ByteSink;

/** Room for one value without its quotes and escapes. The rows of a batch share it. */
final class UnescapeBuffer {
  private ByteSink sink = new ByteSink(0);

  ByteSink emptied() {
    sink = Bytes.emptied(sink);
    return sink;
  }
}
