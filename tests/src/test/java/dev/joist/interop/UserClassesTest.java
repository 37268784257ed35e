package dev.joist.interop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Writables that only {@code --classpath} can supply. */
class UserClassesTest {
  /** Its bytes are in no useful order, and {@code compareTo} ascends. */
  private static final String SOURCE =
      """
      package acme;
      import org.apache.hadoop.io.*;
      public class NAME implements WritableComparable<NAME> {
        int n;
        public static NAME valueOf(String text) { NAME it = new NAME(); it.n = Integer.parseInt(text.substring(1)); return it; }
        public void write(java.io.DataOutput out) throws java.io.IOException { out.writeInt(Integer.reverse(n)); }
        public void readFields(java.io.DataInput in) throws java.io.IOException { n = Integer.reverse(in.readInt()); }
        public int compareTo(NAME other) { return Integer.compare(n, other.n); }
        public int hashCode() { return n; }
        public String toString() { return "#" + n; }
        EXTRA
      }
      """;

  /** It descends, so a test can tell that it was used. */
  private static final String COMPARATOR =
      """
      static { WritableComparator.define(Raw.class, new WritableComparator(Raw.class) {
        public int compare(byte[] a, int i, int m, byte[] b, int j, int n) {
          return Integer.compare(Integer.reverse(readInt(b, j)), Integer.reverse(readInt(a, i)));
        }
      }); }
      """;

  private static final int KEYS = 50;

  @TempDir static Path shared;
  @TempDir Path folder;
  private static List<Object> classpath;

  /** For each class, a file with every key twice; and one whose values are of the plain class. */
  @BeforeAll
  static void compileAndWrite() throws Exception {
    Path plain =
        Files.writeString(
            shared.resolve("Plain.java"), SOURCE.replace("NAME", "Plain").replace("EXTRA", ""));
    Path raw =
        Files.writeString(
            shared.resolve("Raw.java"), SOURCE.replace("NAME", "Raw").replace("EXTRA", COMPARATOR));
    Path classes = Files.createDirectory(shared.resolve("classes"));
    String hadoop =
        Path.of(Writable.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    hadoop,
                    "-d",
                    classes.toString(),
                    plain.toString(),
                    raw.toString()))
        .isZero();
    classpath = List.of("--classpath", classes);
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Writable.class.getClassLoader())) {
      for (String name : List.of("Plain", "Raw")) {
        var valueOf = loader.loadClass("acme." + name).getMethod("valueOf", String.class);
        List<Writable> records = new ArrayList<>();
        for (int i = 0; i < 2 * KEYS; i++) {
          records.addAll(
              List.of(
                  (Writable) valueOf.invoke(null, "#" + i * 7 % KEYS),
                  new Text(i < KEYS ? "a" : "b")));
        }
        Hadoop.write(shared.resolve(name), records.toArray(Writable[]::new));
        Hadoop.write(
            shared.resolve(name + "-values"),
            new Text("y"),
            records.get(2),
            new Text("x"),
            records.get(4));
      }
    }
  }

  private static List<String> inOrder(String name, String... values) {
    return IntStream.range(0, KEYS)
        .map(i -> name.equals("Raw") ? KEYS - 1 - i : i)
        .boxed()
        .flatMap(key -> Stream.of(values).map(value -> "#" + key + value))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"DIRECT,Plain", "DIRECT,Raw", "FLINK,Plain", "FLINK,Raw"})
  void keysAreSortedGroupedBucketedAndJoinedInTheirOwnOrder(Runner runner, String name) {
    Path input = shared.resolve(name);
    Path buckets = folder.resolve("buckets");

    assertThat(runner.run("sort", input, classpath, "--partitions", 3).ok().lines())
        .isEqualTo(inOrder(name, "\ta", "\tb"));
    assertThat(
            runner
                .run(
                    "group",
                    input,
                    classpath,
                    "--by",
                    "key",
                    "--agg",
                    "count",
                    "--partitions",
                    3,
                    "--format",
                    "csv",
                    "--no-output-header")
                .ok()
                .lines())
        .isEqualTo(inOrder(name, ",2"));
    runner
        .run("bucket", input, classpath, "--buckets", 4, "--format", "mapfile", "-o", buckets)
        .ok();
    assertThat(Joist.run("get", buckets, "#7", classpath).ok().lines())
        .containsExactly("#7\ta", "#7\tb");
    assertThat(Joist.run("cat", buckets.resolve("part-r-00001"), classpath).ok().lines())
        .isEqualTo(
            inOrder(name, "\ta", "\tb").stream()
                .filter(line -> Integer.parseInt(Hadoop.key(line).substring(1)) % 4 == 1)
                .toList());
    for (String strategy :
        runner == Runner.DIRECT ? List.of("bucket", "tagged", "auto") : List.of("bucket")) {
      assertThat(
              runner
                  .run(
                      "join",
                      buckets,
                      input,
                      classpath,
                      "--on",
                      "key",
                      "--strategy",
                      strategy,
                      "--format",
                      "csv",
                      "--no-output-header")
                  .ok()
                  .lines())
          .containsExactlyInAnyOrderElementsOf(inOrder(name, ",a,a", ",a,b", ",b,a", ",b,b"));
    }
  }

  static Stream<String> keepersOfRecords() {
    return Stream.of(
        "sort",
        "convert",
        "convert --format mapfile",
        "bucket --buckets 1",
        "group --by key --first 1",
        "join --on key --type semi");
  }

  private static List<Object> call(String words, Path input) {
    return List.of(words.split(" ", -1), words.startsWith("join") ? List.of(input, input) : input);
  }

  @ParameterizedTest
  @MethodSource("keepersOfRecords")
  void aValueWhoseClassIsAbsentIsCarriedUnderItsName(String words) {
    Joist.run(call(words, shared.resolve("Plain-values")), "-o", folder.resolve("out")).ok();

    assertThat(Joist.run("cat", folder.resolve("out"), classpath).ok().lines())
        .containsExactlyInAnyOrder("x\t#14", "y\t#7");
    Joist.run("verify", folder.resolve("out")).ok();
  }

  @Test
  void suchAValuePrintsAsHexAndCannotBeUnderstood() {
    Path input = shared.resolve("Plain-values");

    assertThat(Joist.run("sort", input).ok().lines())
        .containsExactly("x\t70 00 00 00", "y\te0 00 00 00");
    assertThat(Joist.run("join", input, input, "--on", "key", "--format", "csv").ok().lines())
        .contains("x,70 00 00 00,70 00 00 00");
    for (String words :
        List.of(
            "sort --key value",
            "group --by key --agg max(value)",
            "group --by key --agg sum(value)",
            "pairs",
            "unpack")) {
      Joist.run(call(words, input), "-o", folder.resolve("out"))
          .fails(1, "Plain-values", "acme.Plain");
    }
  }

  @ParameterizedTest
  @MethodSource("keepersOfRecords")
  void aKeyWhoseClassIsAbsentCanOnlyBeCopied(String words) {
    Joist.Result result =
        Joist.run(call(words, shared.resolve("Raw")), "-o", folder.resolve("out"));

    if (words.equals("convert")) {
      result.ok();
      assertThat(Joist.run("cat", folder.resolve("out")).ok().lines()).contains("e0 00 00 00\ta");
      assertThat(Joist.run("cat", folder.resolve("out"), classpath).ok().lines())
          .hasSize(2 * KEYS)
          .startsWith("#0\ta", "#7\ta");
    } else {
      result.fails(1, shared.resolve("Raw").toString(), "acme.Raw", "--classpath");
    }
  }
}
