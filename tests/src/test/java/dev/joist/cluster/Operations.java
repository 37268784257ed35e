package dev.joist.cluster;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;

/**
 * Shows a test each file operation of an actor in this JVM, just before it is made. The actor is
 * named in a job's settings, and the file systems of these tests report to it.
 */
final class Operations {
  private static final String ACTOR = "operations.actor";
  private static final Map<String, Watcher> WATCHERS = new ConcurrentHashMap<>();

  /** To throw is to fail the operation, and to take one's time is to hold it up. */
  @FunctionalInterface
  interface Watcher {
    void before(String operation, boolean changes) throws IOException;
  }

  private Operations() {}

  /** An actor that no test on another thread has. */
  static String ofThread(String role) {
    return role + "-" + Thread.currentThread().getId();
  }

  static Map<String, String> settingsOf(String actor) {
    return Map.of(ACTOR, actor);
  }

  static void watch(String actor, Watcher watcher) {
    WATCHERS.put(actor, watcher);
  }

  static void forget(String actor) {
    WATCHERS.remove(actor);
  }

  static void look(Configuration settings, String verb, Object path) throws IOException {
    report(settings, verb + " " + path, false);
  }

  static void change(Configuration settings, String verb, Object path) throws IOException {
    report(settings, verb + " " + path, true);
  }

  private static void report(Configuration settings, String operation, boolean changes)
      throws IOException {
    Watcher watcher = settings == null ? null : WATCHERS.get(settings.get(ACTOR, ""));
    if (watcher != null) {
      watcher.before(operation, changes);
    }
  }
}
