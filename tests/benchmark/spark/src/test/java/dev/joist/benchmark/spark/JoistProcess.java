package dev.joist.benchmark.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A main class of Joist's tests, in a JVM of its own. It ends when this one does. */
final class JoistProcess implements AutoCloseable {
  /** Names the file, in the tests' {@code target}, that lists their dependencies. */
  static final String CLASSPATH = "joist.classpath.file";

  private final Process process;
  private final Path log;

  /** A call's exit status, and all that it printed. */
  record Answer(int status, String text) {
    String ok() {
      assertThat(status).as(text).isZero();
      return text;
    }
  }

  JoistProcess(Path folder, String mainClass, String... arguments) throws IOException {
    Path jars = Path.of(System.getProperty(CLASSPATH));
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                jars.resolveSibling("test-classes")
                    + File.pathSeparator
                    + Files.readString(jars).strip(),
                mainClass));
    command.addAll(List.of(arguments));
    log = folder.resolve(mainClass + ".log");
    process = new ProcessBuilder(command).redirectError(log.toFile()).start();
  }

  String readLine() throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException("The process has ended: " + Files.readString(log));
    }
    return line;
  }

  /** Starts a call of {@code WarmJoist}. */
  void send(List<String> call) throws IOException {
    process.outputWriter(UTF_8).append(String.join("\t", call)).append('\n').flush();
  }

  Answer answer() throws IOException {
    String[] parts = readLine().split(" ", 2);
    return new Answer(Integer.parseInt(parts[0]), URLDecoder.decode(parts[1], UTF_8));
  }

  boolean hasAnswered() throws IOException {
    return process.inputReader(UTF_8).ready() || !process.isAlive();
  }

  /** Kills it. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
