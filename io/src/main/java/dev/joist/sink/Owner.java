package dev.joist.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.storage.Storage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;

/** A note of which process a folder belongs to, by which a later run can tell that it is dead. */
public final class Owner {
  private Owner() {}

  /** Notes this process. */
  public static void write(Storage storage, Path file) throws IOException {
    try (OutputStream out = storage.create(file)) {
      out.write(self().getBytes(UTF_8));
    }
  }

  /** True only if the noted process was on this machine and is gone. */
  public static boolean isDead(Storage storage, Path file) throws IOException {
    try (InputStream in = storage.open(file)) {
      return isDead(new String(in.readNBytes(1 << 10), UTF_8));
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  /** This process, in a word that may be part of a file's name. */
  static String self() throws IOException {
    return machine() + "-" + ProcessHandle.current().pid();
  }

  static boolean isDead(String owner) throws IOException {
    String machine = machine();
    return !machine.isEmpty()
        && owner.matches(machine + "-[0-9]{1,18}")
        && ProcessHandle.of(Long.parseLong(owner.substring(machine.length() + 1))).isEmpty();
  }

  /** What makes a process id mean the same: this boot and this namespace. Empty off Linux. */
  private static String machine() throws IOException {
    java.nio.file.Path boot = java.nio.file.Path.of("/proc/sys/kernel/random/boot_id");
    return Files.isReadable(boot)
        ? (Files.readString(boot)
                + Files.readSymbolicLink(java.nio.file.Path.of("/proc/self/ns/pid")))
            .replaceAll("[^0-9a-f]", "")
        : "";
  }
}
