package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.sink.Staging;
import dev.joist.storage.Storage;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What an overwrite keeps on the local disk: who may read the output, and the data through a power
 * cut.
 */
class OverwriteTest extends InFolder {
  private Path input;

  @BeforeEach
  void writeInput() throws IOException {
    input = file("in.csv", "id,name\n2,b\n1,a\n");
  }

  private Path sort(String output) {
    Joist.run("sort", input, "--key", "id", "-o", path(output), "--overwrite").ok();
    return path(output);
  }

  private static String shell(Object... command) throws Exception {
    return Joist.finish(new ProcessBuilder(Arrays.stream(command).map(Object::toString).toList()))
        .ok()
        .out();
  }

  private static String mode(Path path) throws Exception {
    return shell("stat", "-c", "%a", path).strip();
  }

  private static void assumeInstalled(String program) {
    assumeTrue(Files.isExecutable(Path.of("/usr/bin", program)), "Skipped: there is no " + program);
  }

  @Test
  void aNewOutputHasTheUsualModes() throws Exception {
    assertThat(mode(sort("out.csv"))).isEqualTo(mode(input));
    assertThat(mode(sort("above/set")))
        .isEqualTo(mode(Files.createDirectory(path("usual"))))
        .isEqualTo(mode(path("above")));
  }

  @Test
  void modesAreKept() throws Exception {
    shell("chmod", "600", sort("out.csv"));
    assertThat(mode(sort("out.csv"))).isEqualTo("600");
    shell("chmod", "2750", sort("set"));
    shell("chmod", "640", path("set/part-r-00000"));
    assertThat(mode(sort("set"))).isEqualTo("2750");
    for (String name : List.of("part-r-00000", "_manifest.json", "_index/part-r-00000")) {
      assertThat(mode(path("set").resolve(name))).isEqualTo("640");
    }
  }

  @Test
  void aFileAndAFolderThatReplaceEachOtherStayPrivate() throws Exception {
    shell("chmod", "600", file("set", "old"));
    assertThat(mode(sort("set").resolve("part-r-00000"))).isEqualTo("600");
    shell("chmod", "700", file("out.csv/part-0", "old").getParent());
    assertThat(mode(sort("out.csv"))).isEqualTo("600");
  }

  @Test
  void rootKeepsTheOwnerAndTheGroup() throws Exception {
    assumeTrue(shell("id", "-u").strip().equals("0"), "Skipped: only root can give files away");
    shell("chown", "-R", "1234:5678", sort("set"));
    assertThat(shell("find", sort("set"), "-printf", "%U:%G\\n").lines()).containsOnly("1234:5678");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.csv", "set"})
  void anAclIsKeptAndNoneIsGained(String name) throws Exception {
    assumeInstalled("setfacl");
    shell("setfacl", "-R", "-m", "u:1234:rwX,g::-,o::-", sort(name));
    List<String> acl = aclsOf(path(name));
    assertThat(aclsOf(sort(name))).isEqualTo(acl).anyMatch(each -> each.contains("user:1234:rw"));
    shell("setfacl", "-R", "-b", path(name));
    shell("setfacl", "-d", "-m", "u:4321:r", folder);
    acl = aclsOf(path(name));
    assertThat(aclsOf(sort(name))).isEqualTo(acl);
  }

  private static List<String> aclsOf(Path top) throws Exception {
    return Arrays.stream(shell("getfacl", "-Rnp", top).split("\n\n")).sorted().toList();
  }

  @Test
  void stagedDataIsPrivate() throws Exception {
    Storage storage = Storage.of(Map.of());
    Staging staging =
        new Staging(storage, storage.resolve(path("out").toString()), Staging.Existing.REFUSE);
    staging.prepareLater();
    assertThat(folder.toFile().list()).containsExactly("in.csv");
    staging.enter();
    assertThat(mode(Path.of(staging.folder().toUri()))).isEqualTo("700");
    staging.abort();
  }

  private List<String> callsOfASort() throws Exception {
    ProcessBuilder sort =
        Joist.process(
            "256m", path("tmp"), "sort", input, "--key", "id", "-o", path("set"), "--overwrite");
    sort.command().add(1, "-XX:TieredStopAtLevel=1");
    sort.command()
        .addAll(
            0,
            List.of(
                "strace",
                "-fy",
                "--seccomp-bpf",
                "-e",
                "trace=/^(f(data)?sync|rename.*|unlink.*)$",
                "-o",
                path("calls").toString()));
    Joist.finish(sort).ok();
    return Files.readAllLines(path("calls"));
  }

  @Test
  void theNewDataAndThenItsNameAreSyncedBeforeTheOldIsDeleted() throws Exception {
    assumeInstalled("strace");
    assertThat(callsOfASort()).noneMatch(call -> call.contains("sync("));
    String calls = String.join("\n", callsOfASort());
    for (String synced :
        List.of("/new>", "/new/_index>", "/new/part-r-00000>", "/new/_manifest.json>")) {
      assertThat(calls)
          .containsSubsequence(synced, "/old-0\"", "<" + folder + ">", "/old-0/part-r-00000\"");
    }
  }
}
