package dev.joist.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The last commit, cloned. The order lets the second test reuse the first one's build. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class FreshCloneTest {
  @TempDir static Path folder;
  private static Path clone;

  @BeforeAll
  static void cloneTheCheckout() throws Exception {
    assumeTrue(Files.exists(Joist.root().resolve(".git")), "Skipped: this is no git checkout");
    clone = folder.resolve("clone");
    Joist.finish(
            new ProcessBuilder(
                "git", "clone", "--depth=1", "file://" + Joist.root(), clone.toString()))
        .ok();
  }

  @Test
  void itBuildsItselfAndRunsFromAnotherFolder() throws Exception {
    ProcessBuilder joist = new ProcessBuilder(clone.resolve("joist").toString());
    joist.command().addAll(FirstJob.arguments(Path.of("clone")));
    joist.environment().put("JOIST_JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1");
    joist.environment().put("JOIST_ARCHIVE", "off");

    Joist.Result result = Joist.finish(joist.directory(folder.toFile()));

    FirstJob.check(result);
    assertThat(result.err()).startsWith("joist: building");
    assertThat(clone.resolve("pipelines/target").toFile().list())
        .noneMatch(name -> name.endsWith(".tar"));
  }

  @Test
  void itsInstalledLibraryServesAnOutsideProject() throws Exception {
    Path repository = repositoryWithoutJoist();
    maven(clone, repository, "-Dquick", "-Dmaven.test.skip", "install", "-pl", "transforms", "-am");

    Path[] jars;
    try (Stream<Path> files = Files.walk(repository.resolve("dev/joist/joist-transforms"))) {
      jars = files.filter(file -> file.toString().endsWith(".jar")).toArray(Path[]::new);
    }
    assertThat(Arrays.stream(jars).flatMap(FreshCloneTest::entries))
        .contains(
            "dev/joist/transforms/TotalSort.class",
            "dev/joist/transforms/TotalSort.java",
            "dev/joist/transforms/TotalSort.html");

    Path project = Files.move(clone.resolve("examples/library"), folder.resolve("outside"));
    maven(project, repository, "compile", "exec:java");
    assertThat(project.resolve("target/prices.txt"))
        .hasContent(
            """
            cents,product,aisle
            2375,oak plank,timber
            1450,hammer,tools
            890,tape measure,tools
            """);
  }

  /** A Maven repository that shares the user's downloads by links, but has its own dev/joist. */
  private static Path repositoryWithoutJoist() throws IOException {
    Path shared = Path.of(System.getProperty("localRepository"));
    Path own = Files.createDirectory(folder.resolve("repository"));
    for (String group : shared.toFile().list()) {
      if (!group.equals("dev")) {
        Files.createSymbolicLink(own.resolve(group), shared.resolve(group));
      }
    }
    return own;
  }

  private static void maven(Path project, Path repository, String... arguments) throws Exception {
    ProcessBuilder maven =
        new ProcessBuilder("mvn", "-B", "-q", "-Dmaven.repo.local=" + repository);
    maven.command().addAll(List.of(arguments));
    maven.environment().put("MAVEN_OPTS", "-Xmx1g -XX:TieredStopAtLevel=1");
    Joist.Result result = Joist.finish(maven.directory(project.toFile()));
    assertThat(result.status()).as(result.out() + result.err()).isZero();
  }

  private static Stream<String> entries(Path jar) {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(entry -> entry.getName()).toList().stream();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
