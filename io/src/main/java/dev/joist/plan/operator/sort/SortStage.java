package dev.joist.plan.operator.sort;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.partition.SplitPoints;
import dev.joist.format.sequence.PartitionsFile;
import dev.joist.plan.logical.Operation;
import dev.joist.plan.logical.TotalOrder;
import dev.joist.plan.physical.ArrangingStage;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.SortedWrite;
import dev.joist.plan.physical.Source;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.infer.InputKeys;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Sort} of rows whose columns are known. With a limit it is a top-N. */
public final class SortStage extends ArrangingStage implements TotalOrder {
  private final List<KeyColumn> key;
  private final boolean unique;
  private final @Nullable String splitPoints;
  private final @Nullable Long limit;

  public SortStage(Schema schema, List<KeyColumn> key) {
    this(schema, key, false, null, null);
  }

  SortStage(
      Schema schema,
      List<KeyColumn> key,
      boolean unique,
      @Nullable String splitPoints,
      @Nullable Long limit) {
    super(schema);
    this.key = key;
    this.unique = unique;
    this.splitPoints = splitPoints;
    this.limit = limit;
    RowKey.of(schema, key);
  }

  @Override
  public Optional<Operation> limitedTo(long rows) {
    return splitPoints != null
        ? Optional.empty()
        : Optional.of(
            new SortStage(
                schema(), key, unique, null, limit == null ? rows : Math.min(limit, rows)));
  }

  @Override
  public String describe() {
    return "%s by %s%s"
        .formatted(
            limit == null ? "Sort" : "Top " + limit,
            key.isEmpty() ? schema().defaultKey().orElse("its key") : KeyColumn.describe(key),
            unique ? ", the first row of each key" : "");
  }

  @Override
  public double rows(List<Double> inputs) {
    return limit == null ? inputs.get(0) : Math.min((double) limit, inputs.get(0));
  }

  @Override
  public RowKey key() {
    return key.isEmpty() && schema().defaultKey().isEmpty() ? RowKey.NONE : uses();
  }

  @Override
  protected RowKey uses() {
    return RowKey.of(schema(), orDefault(key, schema()));
  }

  @Override
  protected boolean picksRows() {
    return unique || limit != null;
  }

  @Override
  public boolean onlyArranges() {
    if (splitPoints != null) {
      throw new UsageException(
          mark("--split-points is for files; a table decides for itself where its parts begin"));
    }
    return !picksRows();
  }

  @Override
  protected Job arrange(Planning planning, Source source, Sink sink) throws IOException {
    if (limit != null && planning.options().partitions() != null) {
      throw new UsageException(
          mark("--limit writes one part, so a sort with it takes no --partitions"));
    }
    InputKeys typing = planning.keysOf(source.table());
    RowKey requested = typing.forSorting(keyIn(source, orDefault(key, schema())));
    SortedWrite sort = new SortedWrite(planning, settled(source, typing, sink), requested, sink);
    if (unique) {
      sort.unique();
    }
    if (limit != null) {
      return sort.top(limit);
    }
    return splitPoints == null
        ? sort.job()
        : sort.job(givenPoints(planning, splitPoints, sort.key()));
  }

  private static SplitPoints givenPoints(Planning planning, String file, RowKey sortKey)
      throws IOException {
    SplitPoints points =
        PartitionsFile.read(planning.storage(), planning.storage().resolve(file), sortKey);
    int asked = requireNonNullElse(planning.options().partitions(), points.partitions());
    if (asked != points.partitions()) {
      throw new UsageException(
          mark("%s makes %d partitions, not the %d of --partitions")
              .formatted(file, points.partitions(), asked));
    }
    return points;
  }
}
