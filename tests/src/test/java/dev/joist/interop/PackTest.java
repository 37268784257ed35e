package dev.joist.interop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackTest {
  private static final Map<String, String> TREE =
      Map.of(
          "empty",
          "",
          ".hidden",
          "h",
          "_SUCCESS",
          "",
          "a",
          "1",
          ".a.crc",
          "no checksum",
          "d/e/f.gz",
          "\0\u00ff\n",
          "d/x:y [1]*%20?#",
          "odd",
          "d/ back\\slash\t\n ",
          "odder",
          "_temporary/..b",
          "SEQ");

  @TempDir Path folder;

  private Path tree() throws IOException {
    Path tree = folder.resolve("tree");
    for (var file : TREE.entrySet()) {
      Files.createDirectories(tree.resolve(file.getKey()).getParent());
      Files.writeString(tree.resolve(file.getKey()), file.getValue(), ISO_8859_1);
    }
    return tree;
  }

  private static Map<String, String> files(Path root) throws IOException {
    Map<String, String> files = new HashMap<>();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        files.put(root.relativize(file).toString(), Files.readString(file, ISO_8859_1));
      }
    }
    return files;
  }

  private Path pack(String name, String... keys) throws IOException {
    return Hadoop.write(
        folder.resolve(name),
        Stream.of(keys)
            .flatMap(key -> Stream.of(new Text(key), new BytesWritable(new byte[] {'x'})))
            .toArray(Writable[]::new));
  }

  @ParameterizedTest
  @EnumSource
  void everyFileComesBack(Runner runner) throws IOException {
    runner
        .run(
            "pack",
            tree(),
            "--split-bytes",
            150_000,
            "--codec",
            "gzip",
            "-o",
            folder.resolve("pack"))
        .ok();
    runner
        .run("unpack", folder.resolve("pack"), "--split-bytes", 1_000, "-o", folder.resolve("back"))
        .ok();

    assertThat(Hadoop.readParts(folder.resolve("pack")))
        .hasSize(TREE.size())
        .isSorted()
        .contains("d/e/f.gz\t00 ff 0a", "empty\t");
    assertThat(files(folder.resolve("back"))).isEqualTo(TREE);
  }

  @Test
  void anEmptyFolderComesBack() throws IOException {
    Joist.run(
            "pack", Files.createDirectory(folder.resolve("tree")), "-o", folder.resolve("pack.seq"))
        .ok();
    Joist.run("unpack", folder.resolve("pack.seq"), "-o", folder.resolve("back")).ok();

    assertThat(folder.resolve("back")).isEmptyDirectory();
  }

  @Test
  void aLinkOutOfTheFolderIsFollowedOnlyOnRequest() throws IOException {
    Path tree = Files.createDirectory(folder.resolve("tree"));
    Files.createSymbolicLink(
        tree.resolve("link"), Files.writeString(folder.resolve("secret"), "A"));

    Joist.run("pack", tree).fails(1, "tree/link", "--follow-links");
    assertThat(Joist.run("pack", tree, "--follow-links").ok().lines()).containsExactly("link\t41");
    Files.createSymbolicLink(tree.resolve("loop"), tree);
    Joist.run("pack", tree, "--follow-links").fails(1, "tree/loop");
  }

  @Test
  void aFileTooLargeForARecordIsRefusedUnread() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(tree().resolve("huge").toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }

    Joist.run("pack", folder.resolve("tree"), "-o", folder.resolve("pack"))
        .fails(1, "huge", "80 MB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../x", "a/../../../../x", "FOLDER/x", "", "a/", "./x", "a\0b"})
  void aNameThatIsNoPlainRelativePathWritesNothing(String name) throws IOException {
    Path pack = pack("pack", "fine", name.replace("FOLDER", folder.toString()));

    Joist.run("unpack", pack, "-o", folder.resolve("back"))
        .fails(1, "pack", "not a plain relative path");

    assertThat(folder.toFile().list()).containsExactly("pack");
  }

  @ParameterizedTest
  @CsvSource({"d/a,d/a", "d/a,d/a/b", "d/a/b,d/a"})
  void aPathClaimedTwiceIsAnErrorInOneTaskOrInTwo(String first, String second) throws IOException {
    Path back = folder.resolve("back");

    Joist.run("unpack", pack("both", first, second), "-o", back)
        .fails(1, "'d/a", "more than one record");
    Joist.run("unpack", pack("one", first), pack("two", second), "--split-bytes", 1_000, "-o", back)
        .fails(1, "'d/a", "more than one record");

    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("both", "one", "two");
  }

  @Test
  void anExistingTargetIsRefusedAndALinkIsNeverWrittenThrough() throws IOException {
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Path target = Files.createDirectory(folder.resolve("target"));
    Path link = Files.createSymbolicLink(target.resolve("d"), elsewhere);
    Path pack = pack("pack", "d/x");

    Joist.run("unpack", pack, "-o", target).fails(2, "target exists");
    Joist.run("unpack", pack, "-o", target, "--overwrite").fails(2, "will not replace");
    Joist.run("unpack", pack, "-o", link).fails(2, "exists");
    Joist.run("unpack", pack).fails(2, "-o");

    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void aNameThatIsNotUtf8IsAnErrorAndNotAMissingFile() throws IOException, InterruptedException {
    Process touch =
        new ProcessBuilder("sh", "-c", ": > \"$(printf 'caf\\351')\"")
            .directory(tree().toFile())
            .start();
    assumeTrue(touch.waitFor() == 0, "Skipped: this file system takes only UTF-8 names");

    Joist.run("pack", folder.resolve("tree"), "-o", folder.resolve("pack")).fails(1, "caf");
  }
}
