package dev.joist.benchmark;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;

/** One connection to the server. It is a bare socket, since it takes its CPU from the server. */
final class Client {
  private static final int TIMEOUT_MILLIS = 30_000;

  private Client() {}

  /**
   * Gets random rows until a moment of {@link System#nanoTime}, and returns each request's time.
   */
  static long[] askUntil(long end, int port, long rows) {
    LongStream.Builder nanos = LongStream.builder();
    byte[] buffer = new byte[4096];
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.setTcpNoDelay(true);
      for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
        long row = ThreadLocalRandom.current().nextLong(rows);
        String request =
            "GET /datasets/pairs/keys/" + Pairs.key(row) + " HTTP/1.1\r\nHost: localhost\r\n\r\n";
        socket.getOutputStream().write(request.getBytes(US_ASCII));
        String reply = reply(socket, buffer);
        nanos.add(System.nanoTime() - start);
        if (!reply.startsWith("HTTP/1.1 200") || !reply.contains(Pairs.value(row))) {
          throw new BenchmarkException("the reply for " + Pairs.key(row) + " was " + reply);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return nanos.build().toArray();
  }

  /** Every reply is one line of JSON, and no header ends in a brace. */
  private static String reply(Socket socket, byte[] buffer) throws IOException {
    int size = 0;
    while (size < 2 || buffer[size - 2] != '}' || buffer[size - 1] != '\n') {
      int read = socket.getInputStream().read(buffer, size, buffer.length - size);
      if (read <= 0) {
        throw new EOFException("the reply has no end");
      }
      size += read;
    }
    return new String(buffer, 0, size, US_ASCII);
  }
}
