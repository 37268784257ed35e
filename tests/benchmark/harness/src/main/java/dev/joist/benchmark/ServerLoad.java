package dev.joist.benchmark;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** {@code joist serve} under clients that each ask again as soon as they are answered. */
record ServerLoad(Bench bench, Inputs inputs) {
  private static final int CONNECTIONS = 64;
  private static final int WARM_UP_SECONDS = 8;
  private static final int RUN_SECONDS = 3;

  Measurement measure(int runs) throws IOException {
    Process server =
        bench.startJoist(
            List.of("serve", "--port", "0", "--name", "pairs=" + inputs.mapFiles().get()));
    ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    try (BufferedReader messages = server.errorReader()) {
      String said =
          messages
              .lines()
              .filter(line -> line.startsWith("Serving"))
              .findFirst()
              .orElseThrow(() -> new BenchmarkException("joist serve did not start"));
      int port = URI.create(said.substring(said.lastIndexOf(' ') + 1)).getPort();
      // With every connection busy, the JIT compiler would get little of the CPU.
      load(threads, port, 1, WARM_UP_SECONDS);
      load(threads, port, CONNECTIONS, RUN_SECONDS);
      double heapBefore = liveHeapMegabytes(server);
      List<Double> seconds = new ArrayList<>();
      List<long[]> all = new ArrayList<>();
      for (int run = 0; run < runs; run++) {
        long[] nanos = load(threads, port, CONNECTIONS, RUN_SECONDS);
        seconds.add((double) RUN_SECONDS * LibraryLookups.LOOKUPS / nanos.length);
        all.add(nanos);
      }
      long[] sorted = all.stream().flatMapToLong(Arrays::stream).sorted().toArray();
      String remark =
          "%,d requests a second, 99%% of them within %.1f ms, and no error in %,d. The live heap was %.1f MB before and %.1f MB after."
              .formatted(
                  sorted.length / (runs * RUN_SECONDS),
                  sorted[(int) (0.99 * sorted.length)] / 1e6,
                  sorted.length,
                  heapBefore,
                  liveHeapMegabytes(server));
      long peak = peakKilobytes(Files.readAllLines(Path.of("/proc/" + server.pid() + "/status")));
      return new Measurement(Tool.JOIST, "joist serve", seconds, peak, 1, remark);
    } finally {
      threads.shutdownNow();
      server.destroyForcibly();
    }
  }

  /** How long each request took, in nanoseconds. One wrong reply fails the row. */
  private long[] load(ExecutorService threads, int port, int connections, int seconds) {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    List<CompletableFuture<long[]>> clients =
        IntStream.range(0, connections)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> Client.askUntil(end, port, inputs.pairCount()), threads))
            .toList();
    try {
      return clients.stream().map(CompletableFuture::join).flatMapToLong(Arrays::stream).toArray();
    } catch (CompletionException e) {
      throw new BenchmarkException("a request failed: " + e.getCause());
    }
  }

  /** A class histogram collects the garbage first, and ends with the total. */
  private double liveHeapMegabytes(Process server) throws IOException {
    List<String> lines =
        bench.output(
            List.of(Bench.jdkTool("jcmd"), Long.toString(server.pid()), "GC.class_histogram"));
    String total = lines.get(lines.size() - 1);
    return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1)) / 1e6;
  }

  /** From the lines of a process's {@code status} file. */
  static long peakKilobytes(List<String> status) {
    return status.stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }
}
