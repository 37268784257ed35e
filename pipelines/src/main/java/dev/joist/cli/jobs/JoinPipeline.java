package dev.joist.cli.jobs;

import dev.joist.UsageException;
import dev.joist.options.JoinStrategy;
import dev.joist.table.On;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code joist join}: as few passes as the keys allow, each by the strategy that suits it. */
@Command(
    name = "join",
    description = "Join two or more inputs on a key.",
    footer = "%nExample: joist join orders.csv customers.csv --on customer_id=id --type left")
public final class JoinPipeline extends TableCommand {
  @Mixin private InputOptions.TwoOrMore inputs;

  @Option(
      names = "--on",
      order = 1,
      paramLabel = "MATCH",
      description =
          "column[=other][:type], several joined by commas. One --on for each input after the first, or a single one without =.")
  private List<String> on = new ArrayList<>();

  @Option(
      names = "--type",
      order = 2,
      paramLabel = "T",
      description = "inner (default), left, right, full, semi or anti.")
  private On.Type type = On.Type.INNER;

  @Option(
      names = "--strategy",
      order = 3,
      paramLabel = "S",
      description = "auto (default), cogroup, tagged, bucket or broadcast.")
  private JoinStrategy strategy = JoinStrategy.AUTO;

  @Option(
      names = "--asof",
      order = 4,
      paramLabel = "'LEFT >= RIGHT'",
      description =
          "Match only the nearest row of the second input; also >, <= and <, or 'LEFT nearest RIGHT' for either direction.")
  private @Nullable String asOf;

  @Option(
      names = "--tolerance",
      order = 5,
      paramLabel = "D",
      description = "How far away that row may be: a number, or a time such as 5s.")
  private @Nullable String tolerance;

  @Option(
      names = "--range",
      order = 6,
      paramLabel = "'VALUE between LOW and HIGH'",
      description =
          "Match the rows of the second input whose range holds the value; also 'LOW <= VALUE < HIGH', and 'ADDRESS in NETWORK'.")
  private @Nullable String range;

  @Option(names = "--open-ends", order = 7, description = "A missing end of a range is no bound.")
  private boolean openEnds;

  @Override
  protected InputOptions inputs() {
    return inputs;
  }

  private On completed(On key) {
    On ordered = asOf == null ? key : key.asOf(asOf, tolerance);
    On ranged = range == null ? ordered : ordered.inRange(range);
    return (openEnds ? ranged.withOpenEnds() : ranged).as(type).by(strategy);
  }

  @Override
  protected Table rows() {
    List<Table> tables = inputs.each(earlier());

    if (tolerance != null && asOf == null) {
      throw new UsageException("--tolerance is for --asof");
    }
    if (tables.size() > 2 && (asOf != null || range != null)) {
      throw new UsageException("--asof and --range join two inputs");
    }
    List<On> keys =
        (on.isEmpty() ? Stream.of(On.noKey()) : on.stream().map(On::on))
            .map(this::completed)
            .toList();
    int further = tables.size() - 1;
    boolean oneForAll = keys.size() == 1 && keys.get(0).hasSameNames();
    if (!oneForAll && keys.size() != further) {
      throw new UsageException(
          "%d inputs need %s, or a single one without =; join the columns of one key with commas"
              .formatted(tables.size(), further == 1 ? "one --on" : further + " times --on"));
    }
    Table joined = tables.get(0);
    for (int i = 0; i < further; i++) {
      joined = joined.join(tables.get(i + 1), keys.get(oneForAll ? 0 : i));
    }
    return inputs.computed(joined);
  }
}
