package dev.joist.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests that keep their files in one folder. No command may leave staging or scratch behind. */
abstract class InFolder {
  @TempDir Path folder;

  @AfterEach
  void nothingIsLeftBehind() throws IOException {
    try (Stream<Path> left = Files.walk(folder)) {
      assertThat(left.map(path -> path.getFileName().toString()))
          .noneMatch(name -> name.contains(".joist-") || name.startsWith("joist-scratch"));
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try (DirectoryStream<Path> scratches = Files.newDirectoryStream(temporary, "joist-scratch-*")) {
      assertThat(scratches).noneMatch(InFolder::isOfThisProcess);
    }
  }

  private static boolean isOfThisProcess(Path scratch) {
    try {
      String owner = Files.readString(scratch.resolve("owner"));
      return List.of(owner.split("\\s+")).contains(Long.toString(ProcessHandle.current().pid()));
    } catch (IOException anotherProcessHasIt) {
      return false;
    }
  }

  Path path(String name) {
    return folder.resolve(name);
  }

  Path file(String name, byte[] content) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.write(path(name), content);
  }

  Path file(String name, String content) throws IOException {
    return file(name, content.getBytes(UTF_8));
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static String numbered(int rows) {
    return IntStream.range(0, rows).mapToObj(i -> i + ",row " + i + "\n").collect(joining());
  }
}
