package dev.joist.plan.operator.join;

import dev.joist.BadDataException;
import dev.joist.core.join.JoinShape;
import dev.joist.core.join.JoinType;
import dev.joist.core.planning.JoinRules;
import dev.joist.core.row.PackedRow;
import dev.joist.engine.Counters;
import dev.joist.plan.physical.CopyStage;
import dev.joist.plan.physical.Fusion;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.Source;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.JoinKeyer;
import dev.joist.source.step.Rearrange;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.StepSequence;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * Makes a broadcast join of two inputs into a {@link ProbeStep} on the streamed one.
 *
 * @param sides with all their columns, and the steps that check their keys
 * @param watches those of the held side's steps whose evidence is compared with the other side's
 * @param sent the joined columns that the sink uses
 * @param prefix starts the names of the step's counts
 */
record ProbeFusion(
    Planning planning,
    JoinShape shape,
    List<Side> sides,
    List<Match> matches,
    List<RowStep> watches,
    JoinedColumns columns,
    Schema joined,
    BitSet sent,
    Sink sink,
    String prefix)
    implements Fusion {

  /** Whether a step can do it: one that only ever drops a streamed row or adds to it. */
  static boolean suits(JoinShape shape, List<Side> sides) {
    JoinType type = shape.type();
    return shape.inputs() == 2
        && (type == JoinType.INNER || (shape.streamed() == 0 && !type.keepsUnmatched(1)))
        && sides.stream()
            .noneMatch(side -> side.schema().hasWritables() || side.key().fields().isEmpty());
  }

  @Override
  public int heldInput() {
    return 1 - shape.streamed();
  }

  private Side held() {
    return sides.get(heldInput());
  }

  /** The held columns that the result has. */
  private List<Integer> carried() {
    return columns.from(heldInput(), sent);
  }

  private BitSet kept() {
    BitSet kept = held().key().columns();
    carried().forEach(kept::set);
    return kept;
  }

  @Override
  public Job build() throws IOException {
    return CopyStage.packed(planning, held().source(), kept())
        .described(
            "kept for a join",
            "every worker will hold these rows, and the next job joins them as it reads");
  }

  @Override
  public Schema built() {
    return Projection.of(held().schema(), kept()).appliedTo(held().schema());
  }

  @Override
  public Optional<Source> rows(FileTable rows, long taken) {
    HeldTable table = table(rows, taken);
    HeldTable.Loaded loaded;
    try {
      loaded = table.get();
    } catch (BadDataException e) {
      // The join's own job can spill, and can name the line that a bad key is on.
      return Optional.empty();
    }
    if (!shape.type().filters() && !loaded.table().isUnique()) {
      return Optional.empty();
    }
    Side streamed = sides.get(shape.streamed());
    List<Integer> carried = carried();
    List<Integer> all = joined.all().stream().boxed().toList();
    ProbeStep probe =
        new ProbeStep(
            shape.type(),
            streamed.key(),
            table,
            Math.max(1, loaded.bytes()),
            all.stream().map(column -> columns.sourceOf(shape.streamed(), column)).toList(),
            all.stream()
                .map(column -> carried.indexOf(columns.sourceOf(heldInput(), column)))
                .toList(),
            carried.stream().map(held().schema().types()::get).toList(),
            held().name(),
            prefix);
    return Optional.of(
        streamed
            .source()
            .with(sink.outputSteps().resultOf(streamed.table().through(probe, joined))));
  }

  @Override
  public void advise(Counters counters) {
    if (counters.get(prefix + ProbeStep.UNMATCHED) > 0) {
      new JoinReport(planning, sides, counters).compareSpellings(1, matches);
    }
  }

  /** The client loads it too, since later jobs are planned from samples of the joined rows. */
  private HeldTable table(FileTable rows, long taken) {
    Schema schema = held().schema();
    FileTable spread = rows.through(Rearrange.spreading(kept(), schema.columns().size()), schema);
    int[] carried = carried().stream().mapToInt(Integer::intValue).toArray();
    return new HeldTable(
        shape,
        planning.reading(
            planning.source(spread, Source.Kind.RESULT, null),
            JoinKeyer.of(shape, heldInput(), held().key(), () -> PackedRow.encoder(carried))),
        spread.splits(planning.splitting()),
        new StepSequence(watches),
        Math.min(
                JoinRules.broadcastLimit(planning.workers()),
                JoinRules.broadcastLimit(Runtime.getRuntime().maxMemory()))
            - taken);
  }
}
