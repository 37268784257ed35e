package dev.joist.install;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.joist.testing.Joist;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The last commit, cloned. The tests after the first reuse its build. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FreshCloneTest {
  private static final List<String> ARTIFACTS =
      List.of("transforms", "io", "hbase", "parquet", "avro", "orc", "runner-local", "pipelines");

  private static final List<String> PUBLIC_PACKAGES =
      List.of(
          "dev.joist",
          "dev.joist.transforms",
          "dev.joist.key",
          "dev.joist.engine",
          "dev.joist.partition",
          "dev.joist.block",
          "dev.joist.table",
          "dev.joist.options",
          "dev.joist.dataset",
          "dev.joist.files",
          "dev.joist.lookup",
          "dev.joist.writable",
          "dev.joist.codec",
          "dev.joist.hbase",
          "dev.joist.runner.local",
          "dev.joist.beam");

  @TempDir static Path folder;
  private static Path clone;
  private static LocalRepository installed;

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
  @Order(1)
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
  void eachArtifactComesWithItsSources() throws Exception {
    assertThat(installed().entries("transforms", "-sources"))
        .contains("dev/joist/transforms/TotalSort.java");
    for (String artifact : ARTIFACTS) {
      List<String> sources =
          installed().entries(artifact, "").stream()
              .filter(name -> name.matches("dev/joist/[^$]*\\.class"))
              .map(name -> name.replace(".class", ".java"))
              .toList();
      assertThat(installed().entries(artifact, "-sources")).as(artifact).containsAll(sources);
    }
  }

  @Test
  void theJavadocShowsThePublicPackagesAndNoOthers() throws Exception {
    List<String> pages = new ArrayList<>();
    for (String artifact : ARTIFACTS) {
      pages.addAll(installed().entries(artifact, "-javadoc"));
    }

    assertThat(pages).contains("dev/joist/transforms/TotalSort.html");
    assertThat(pages)
        .filteredOn(page -> page.endsWith("/package-summary.html"))
        .map(page -> page.substring(0, page.lastIndexOf('/')).replace('/', '.'))
        .hasSameElementsAs(PUBLIC_PACKAGES);
  }

  @Test
  void eachArtifactServesAProjectThatDependsOnNothingElse() throws Exception {
    Map<String, List<Path>> classpaths =
        BareProjects.resolve(installed(), ARTIFACTS, folder.resolve("bare"));

    Set<String> builtWith = new HashSet<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
      builtWith.add(Path.of(jar).getFileName().toString());
    }
    for (String artifact : ARTIFACTS) {
      assertThat(classpaths.get(artifact))
          .as(artifact)
          .map(jar -> jar.getFileName().toString())
          .filteredOn(name -> name.matches("(beam|hadoop|flink)-.*"))
          .isNotEmpty()
          .isSubsetOf(builtWith);
      BareProjects.link(installed().entries(artifact, ""), classpaths.get(artifact));
    }
    ProcessBuilder joist = Joist.process("512m", folder.resolve("tmp"), FirstJob.arguments(clone));
    joist
        .command()
        .set(
            joist.command().indexOf("-cp") + 1,
            classpaths.get("pipelines").stream()
                .map(Path::toString)
                .collect(joining(File.pathSeparator)));
    FirstJob.check(Joist.finish(joist));

    assertThat(classpaths.get("runner-local"))
        .noneMatch(jar -> jar.getFileName().toString().matches(".*(flink|hadoop|direct).*"));
    assertThat(
            BareProjects.run(
                    OutsideProgram.class,
                    classpaths.get("runner-local"),
                    folder.resolve("outside"),
                    "--runner=LocalRunner")
                .ok()
                .lines())
        .containsExactlyInAnyOrderElementsOf(OutsideProgram.PRINTED);
  }

  @Test
  void theExampleProjectRuns() throws Exception {
    Path project = Files.move(clone.resolve("examples/library"), folder.resolve("outside"));
    installed().maven(project, "compile", "exec:java");
    assertThat(project.resolve("target/prices.txt"))
        .hasContent(
            """
            cents,product,aisle
            2375,oak plank,timber
            1450,hammer,tools
            890,tape measure,tools
            """);
  }

  /** Installs once, and not before the launcher has had to build. */
  private static LocalRepository installed() throws Exception {
    if (installed == null) {
      LocalRepository repository =
          LocalRepository.withoutJoist(Files.createTempDirectory(folder, "repository"));
      repository.maven(clone, "-Dquick", "-Dmaven.test.skip", "install", "-pl", "pipelines", "-am");
      installed = repository;
    }
    return installed;
  }
}
