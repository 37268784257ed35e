package dev.joist.sorting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import dev.joist.testing.Joist.Runner;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Real tables against GNU sort. */
class RealTablesSortTest {
  @ParameterizedTest
  @EnumSource(Runner.class)
  void salariesSortAsGnuSortHasThem(Runner runner) throws Exception {
    Path salaries = Joist.data("baseball/Salaries.csv");
    List<String> expected =
        shell("head -1 \"$1\"; tail -n +2 \"$1\" | sort -s -t, -k5,5nr -k2,2", salaries);

    Joist.Result sorted =
        runner.run(
            "sort",
            salaries,
            "--key",
            "salary:desc,teamID",
            "--partitions",
            5,
            "--split-bytes",
            100_000);

    assertThat(sorted.ok().lines()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(Runner.class)
  void routesSortAsGnuSortHasThem(Runner runner, @TempDir Path folder) throws Exception {
    Path routes = Joist.data("openflights/routes.dat");
    List<String> expected = shell("tr -d '\\r' <\"$1\" | sort -s -t, -k3,3 -k5,5r", routes);
    Path output = folder.resolve("routes");

    runner
        .run(
            "sort",
            routes,
            "--input-format",
            "csv",
            "--no-header",
            "--key",
            "3:text,5:text:desc",
            "--partitions",
            4,
            "-o",
            output)
        .ok();

    assertThat(Joist.run("cat", output).ok().lines()).isEqualTo(expected);
  }

  private static List<String> shell(String script, Path file) throws Exception {
    ProcessBuilder shell = new ProcessBuilder("sh", "-c", script, "sh", file.toString());
    shell.environment().put("LC_ALL", "C");
    return Joist.finish(shell).ok().lines();
  }
}
