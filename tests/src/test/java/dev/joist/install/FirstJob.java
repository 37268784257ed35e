package dev.joist.install;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.nio.file.Path;
import java.util.List;

/** The join that the README starts with. */
final class FirstJob {
  private FirstJob() {}

  static List<String> arguments(Path root) {
    return List.of(
        "join",
        root.resolve("examples/sales.csv").toString(),
        root.resolve("examples/stores.csv").toString(),
        "--on",
        "store_id");
  }

  /** Standard output must hold the rows, and nothing else. */
  static void check(Joist.Result result) {
    assertThat(result.ok().lines())
        .hasSize(41)
        .startsWith("sale_id,date,store_id,product,quantity,amount,store,region,opened")
        .contains("1001,2025-03-03,6,tape measure,3,26.70,Orchard Lane,south,2021-04-10");
  }
}
