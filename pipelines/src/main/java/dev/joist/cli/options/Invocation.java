package dev.joist.cli.options;

import dev.joist.BadDataException;
import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.Wording;
import dev.joist.table.Session;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/** One run of a command: its streams and its session, which it closes at its end or on Ctrl-C. */
public final class Invocation implements Closeable {
  private final Terminal terminal;
  private final Map<String, String> settings;
  private final Session session;
  private final List<Path> classpath;
  private final boolean quiet;
  private final Thread hook = new Thread(this::interrupt, "joist-cleanup");

  Invocation(
      Terminal terminal,
      Map<String, String> settings,
      List<Path> classpath,
      boolean quiet,
      Wording wording) {
    this.terminal = terminal;
    this.settings = settings;
    this.classpath = List.copyOf(classpath);
    this.quiet = quiet;
    this.session = Session.open(settings, terminal.in(), terminal.data()).in(wording);
    Runtime.getRuntime().addShutdownHook(hook);
  }

  public Terminal terminal() {
    return terminal;
  }

  public Session session() {
    return session;
  }

  /** The Hadoop settings of the call. */
  public Map<String, String> settings() {
    return settings;
  }

  /** The user's jars, which workers in other processes need too. */
  List<Path> classpath() {
    return classpath;
  }

  public boolean isQuiet() {
    return quiet;
  }

  /** Prints a line that is neither data nor an error. */
  public void tell(String line) {
    if (!quiet) {
      terminal.err().println(line);
    }
  }

  /** For a command with no summary: prints the notes that the run has gathered. */
  public void tellNotes() {
    tellNotes(session.report().notes());
  }

  public void tellNotes(List<String> notes) {
    notes.stream().distinct().forEach(note -> tell("note:   " + session.inUsersTerms(note)));
  }

  JoistException inUsersTerms(JoistException failure) {
    String message = session.inUsersTerms(failure.text());
    JoistException reworded =
        failure instanceof UsageException
            ? new UsageException(message, failure)
            : new BadDataException(message, failure);
    return reworded.blame(failure.step());
  }

  private void interrupt() {
    try {
      session.close();
      terminal.err().println("joist: cancelled");
    } catch (IOException e) {
      terminal.err().println("joist: cancelled, but could not clear up: " + e.getMessage());
    }
  }

  @Override
  public void close() throws IOException {
    try {
      session.close();
    } finally {
      removeHook();
    }
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // Whatever failed did so because of Ctrl-C: wait for the JVM to end, and report nothing.
      while (true) {
        LockSupport.park();
      }
    }
  }
}
