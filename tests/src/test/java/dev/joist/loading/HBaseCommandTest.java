package dev.joist.loading;

import static dev.joist.loading.Tables.joist;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HBaseCommandTest {
  @Test
  void aTableIsCreatedWrittenListedAndDropped() throws IOException {
    joist("hbase", "create", "chores", "f", "g").ok();
    joist("hbase", "create", "chores", "f").fails(2, "hbase://chores exists");
    assertThat(joist("hbase", "list").ok().lines()).contains("chores");
    assertThat(joist("hbase", "list", "--families").ok().lines()).contains("chores\tf,g");
    assertThat(joist("cat", "hbase://chores").ok().lines()).containsExactly("row");

    joist("hbase", "put", "chores", "a b", "g:q:r", "\\x00\\x2A").ok();
    joist("hbase", "put", "chores", "a", "h:q", "1").fails(2, "no column family 'h'");
    joist("hbase", "put", "chores", "a", "q", "1").fails(2, "FAMILY:QUALIFIER");
    joist("hbase", "put", "chores", "", "f:q", "1").fails(2, "empty");
    joist("hbase", "drop", "chores").fails(2, "--yes");
    assertThat(Tables.cells("chores")).containsExactly("a b g:q:r=\0*");

    joist("hbase", "drop", "chores", "--yes").ok();
    assertThat(Tables.exists("chores")).isFalse();
    joist("hbase", "drop", "chores", "--yes").fails(1, "no such table");
    joist("hbase", "create", "nowhere:chores", "f").fails(2, "no namespace 'nowhere'");
  }

  @Test
  void aPortThatRefusesIsAClearError() throws IOException {
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress("127.0.0.1", 0));
      String address = "127.0.0.1:" + reserved.getLocalPort();
      Joist.run("hbase", "list", "-D", "hbase.zookeeper.quorum=" + address)
          .fails(1, "cannot be reached", address, "no HBase answers");
    }
  }

  @Test
  void soIsOneThatNeverAnswers() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 8, InetAddress.getByName("127.0.0.1"))) {
      String address = "127.0.0.1:" + silent.getLocalPort();
      Joist.run(
              "cat",
              "hbase://any",
              "-D",
              "hbase.zookeeper.quorum=" + address,
              "-D",
              "joist.hbase.connect.seconds=1")
          .fails(1, "cannot be reached", address, "no answer in 1 s");
    }
  }

  @Test
  void aJobOnFilesLoadsNoClassOfHBase(@TempDir Path folder)
      throws IOException, InterruptedException {
    Path rows = Files.writeString(folder.resolve("rows.csv"), "k\nb\na\n");
    ProcessBuilder sort = Joist.process("256m", folder, "sort", rows, "--key", "k");
    Path log = folder.resolve("classes.log");
    sort.command().addAll(1, List.of("-XX:TieredStopAtLevel=1", "-Xlog:class+load:file=" + log));
    assertThat(Joist.finish(sort).ok().lines()).containsExactly("k", "a", "b");
    List<String> loaded = Files.readAllLines(log);
    assertThat(loaded).anyMatch(line -> line.contains("SortPipeline"));
    assertThat(
            loaded.stream()
                .filter(line -> line.matches(".* org\\.apache\\.(hadoop\\.)?hbase\\..*")))
        .isEmpty();
  }
}
