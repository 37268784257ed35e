package dev.joist.relational;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What random plans against DuckDB do not reach: networks, odd values and wrong calls. */
class JoinsByOrderTest {
  @TempDir Path folder;

  /** Each input is its lines, with a space between them. */
  private Joist.Result join(String left, String right, Object... options) throws IOException {
    return Joist.run(
        "join",
        Files.writeString(folder.resolve("left.csv"), left.replace(' ', '\n')),
        Files.writeString(folder.resolve("right.csv"), right.replace(' ', '\n')),
        options);
  }

  @Test
  void aNetworkHoldsTheAddressesOfItsVersionThatShareItsPrefix() throws IOException {
    String addresses =
        "ip 9.255.255.255 10.0.0.0 10.15.255.255 10.16.0.0 ::ffff:10.1.2.3 2001:db8:ffff::1 2001:db9::";
    String networks = "net 10.1.0.0/12 0.0.0.0/0 10.16.0.0 ::/0 2001:DB8::/32 ::ffff:9.0.0.0/104";
    assertThat(join(addresses, networks, "--range", "ip in net", "--partitions", 3).ok().lines())
        .containsExactlyInAnyOrder(
            "ip,net",
            "9.255.255.255,0.0.0.0/0",
            "9.255.255.255,::ffff:9.0.0.0/104",
            "10.0.0.0,0.0.0.0/0",
            "10.0.0.0,10.1.0.0/12",
            "10.15.255.255,0.0.0.0/0",
            "10.15.255.255,10.1.0.0/12",
            "10.16.0.0,0.0.0.0/0",
            "10.16.0.0,10.16.0.0",
            "::ffff:10.1.2.3,0.0.0.0/0",
            "::ffff:10.1.2.3,10.1.0.0/12",
            "2001:db8:ffff::1,::/0",
            "2001:db8:ffff::1,2001:DB8::/32",
            "2001:db9::,::/0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.0.0/33",
        "::/129",
        "10.0.0.0/",
        "10.0.0/8",
        "10.0.0.0/8/8",
        "10.0.0.0/99999999999"
      })
  void aMalformedNetworkIsNamed(String network) throws IOException {
    join("ip 10.0.0.1", "net " + network, "--range", "ip in net")
        .fails(1, "right.csv", "line 2", network, "network");
  }

  @Test
  void nearestIsExactForTimesAndForNumbersOfAnySize() throws IOException {
    assertThat(
            join(
                    "t 2024-01-01T23:59:59 2024-01-02T00:00:00 2024-01-02T00:00:00.001",
                    "u 2024-01-01 2024-01-03",
                    "--asof",
                    "t nearest u",
                    "--select",
                    "u")
                .ok()
                .lines())
        .containsExactly("u", "2024-01-01", "2024-01-01", "2024-01-03");
    assertThat(
            join("t -1 0 1e-9", "u -1e999999 1e999999", "--asof", "t nearest u", "--select", "u")
                .ok()
                .lines())
        .containsExactly("u", "-1e999999", "-1e999999", "1e999999");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 40})
  void nearestFindsTheLastOfEqualRowsInAnyPartition(int partitions) throws IOException {
    String values =
        IntStream.range(0, 300).mapToObj(Integer::toString).collect(joining(" ", "t ", ""));
    String marks =
        IntStream.range(0, 200)
            .mapToObj(row -> (row % 2 == 0 ? "100," : "200,") + row)
            .collect(joining(" ", "u,row ", ""));
    assertThat(
            join(values, marks, "--asof", "t nearest u", "--partitions", partitions)
                .ok()
                .lines()
                .stream()
                .skip(1))
        .containsExactlyElementsOf(
            IntStream.range(0, 300)
                .mapToObj(t -> t + (t <= 150 ? ",100,198" : ",200,199"))
                .toList());
  }

  @Test
  void wrongCallsAreRefused() throws IOException {
    join("a 1", "b 1", "--asof", "a:text nearest b")
        .fails(2, "nearest needs numbers, dates or times");
    join("a 1", "b 1", "--range", "a in b", "--open-ends").fails(2, "--open-ends is for a --range");
    join("a 1", "b 1", "--on", "a=b", "--open-ends").fails(2, "--open-ends is for a --range");
    join("a 1", "b 1", "--range", "a:int in b").fails(2, "compares IP addresses");
    join("a 1", "b 1", "--range", "b > a > b").fails(2, "LOW <= VALUE < HIGH");
  }
}
