package dev.joist.runner.local;

import java.io.Closeable;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Things to close together: all of them, even if some fail. Any thread may add one. */
final class Cleanups implements Closeable {
  private final Queue<Closeable> waiting = new ConcurrentLinkedQueue<>();

  <T extends Closeable> T add(T cleanup) {
    waiting.add(cleanup);
    return cleanup;
  }

  @Override
  public void close() throws IOException {
    Exception first = null;
    for (Closeable next = waiting.poll(); next != null; next = waiting.poll()) {
      try {
        next.close();
      } catch (IOException | RuntimeException e) {
        first = first == null ? e : first;
      }
    }
    if (first instanceof IOException checked) {
      throw checked;
    } else if (first instanceof RuntimeException unchecked) {
      throw unchecked;
    }
  }
}
