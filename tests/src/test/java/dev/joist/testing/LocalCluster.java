package dev.joist.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.commons.io.file.PathUtils;

/** The cluster of {@code runner-configs/local-cluster}. All tests of a JVM share one. */
public final class LocalCluster {
  private static LocalCluster shared;

  private final Path folder;

  private LocalCluster(Path folder) {
    this.folder = folder;
  }

  /**
   * The cluster, which starts at the first call and stops with this JVM. With {@code
   * -Djoist.cluster=FOLDER} it is the one in that folder, and is left running for the next run.
   */
  public static synchronized LocalCluster get() {
    if (shared == null) {
      String kept = System.getProperty("joist.cluster");
      shared = (kept == null ? idle() : new LocalCluster(Path.of(kept))).start();
    }
    return shared;
  }

  /** A cluster of its own, with nothing started. It too stops with this JVM. */
  static LocalCluster idle() {
    try {
      LocalCluster cluster = new LocalCluster(Files.createTempDirectory("joist-cluster"));
      Runtime.getRuntime().addShutdownHook(new Thread(cluster::remove));
      return cluster;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts whatever is not running, with the optional services that these options name. */
  public LocalCluster start(String... options) {
    run("start", (Object[]) options).ok();
    return this;
  }

  /** Runs a command of the cluster script. */
  public Joist.Result run(String command, Object... arguments) {
    ProcessBuilder script =
        new ProcessBuilder(
            Joist.root().resolve("runner-configs/local-cluster/cluster").toString(),
            command,
            folder.toString());
    Joist.flatten(arguments).forEach(script.command()::add);
    try {
      return Joist.finish(script);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** An address that the last start printed, such as {@code FLINK_MASTER} or {@code HDFS}. */
  public String address(String name) {
    Properties addresses = new Properties();
    try (Reader in = Files.newBufferedReader(folder.resolve("addresses"))) {
      addresses.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    assertThat(addresses).containsKey(name);
    return addresses.getProperty(name);
  }

  /** The cluster's state: a folder for each service, with its {@code pid} and {@code log}. */
  public Path folder() {
    return folder;
  }

  private void remove() {
    run("stop");
    try {
      PathUtils.deleteDirectory(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
