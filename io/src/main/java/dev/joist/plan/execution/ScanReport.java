package dev.joist.plan.execution;

import dev.joist.Quantities;
import dev.joist.engine.Counters;
import dev.joist.plan.physical.Source;
import dev.joist.source.read.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What the summary says of the work that a job did while it read an input. */
final class ScanReport {
  private ScanReport() {}

  static void tell(Source input, Counters counters, BiConsumer<String, String> lines) {
    input.table().allSteps().stream()
        .flatMap(step -> step.summary(counters::get).stream())
        .forEach(line -> lines.accept("joined", line));
    long rows = counters.get(Reading.skipped(input.number()));
    long splits = counters.get(Reading.unopened(input.number()));
    List<String> skipped = new ArrayList<>();
    if (rows > 0) {
      skipped.add(Quantities.count(rows, "row"));
    }
    if (splits > 0) {
      skipped.add(Quantities.count(splits, "split") + " in partition folders");
    }
    if (!skipped.isEmpty()) {
      lines.accept(
          "skipped",
          "%s: %s, which cannot be in the result and are in no other count"
              .formatted(input.schema().name(), String.join(" and ", skipped)));
    }
  }
}
