package dev.joist.plan.operator.join;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.join.JoinShape;
import dev.joist.core.join.JoinType;
import dev.joist.options.JoinStrategy;
import dev.joist.plan.logical.EquiJoin;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Operation;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.Source;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.infer.InputKeys;
import dev.joist.source.step.RowStep;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One pass of a chain of joins: inputs that share a key. */
final class JoinStage extends AbstractJoinStage {
  /**
   * The place of a pass in its chain of joins.
   *
   * @param next the place in the chain of its second input, from 0
   * @param matches for each input after the first
   * @param toCome the columns of all inputs from there on, which no made-up name may take
   * @param name what messages call its result
   */
  record Link(
      JoinType type,
      JoinStrategy strategy,
      int next,
      List<List<Match>> matches,
      List<String> toCome,
      String name) {}

  JoinStage(Link link, List<Node> inputs) {
    super(inputs, link);
  }

  @Override
  public String describe() {
    return "Join " + describeKey();
  }

  /**
   * The next join of a chain fuses with this one's first input if it has the same key, matched
   * alike.
   */
  @Override
  public Optional<EquiJoin> fusedWith(Operation first) {
    if (!(first instanceof JoinStage earlier)
        || link.next() == 1
        || !link.type().isManyWay()
        || earlier.sides.size() == JoinShape.MAX_INPUTS
        || !earlier.sharesKeyWith(this)) {
      return Optional.empty();
    }
    JoinStage fused =
        new JoinStage(
            new Link(
                link.type(),
                link.strategy(),
                earlier.link.next(),
                Stream.concat(earlier.link.matches().stream(), link.matches().stream()).toList(),
                earlier.link.toCome(),
                link.name()),
            Stream.concat(earlier.inputs.stream(), inputs.stream().skip(1)).toList());
    return fused.schema().equals(schema()) ? Optional.of(fused) : Optional.empty();
  }

  /** A further input in this pass must not change how any two are matched. */
  private boolean sharesKeyWith(JoinStage next) {
    return leftKey(next).equals(leftKey(this)) && encoding(next).equals(encoding(this));
  }

  private static List<String> leftKey(JoinStage join) {
    Schema left = join.inputs.get(0).schema();
    return join.link.matches().get(0).stream()
        .map(match -> left.find(match.left()) + (match.type() == null ? "" : match.type().word()))
        .toList();
  }

  /** How this pass's first input and a join's second would be matched, if they were alone. */
  private String encoding(JoinStage join) {
    return KeyMatcher.keys(
            List.of(inputs.get(0).schema(), join.inputs.get(1).schema()),
            join.link.matches().subList(0, 1))
        .get(0)
        .encoding();
  }

  @Override
  public boolean absorbsJoins() {
    return true;
  }

  @Override
  public List<BitSet> needs(Sink sink) {
    BitSet sent = sent(sink);
    return IntStream.range(0, sides.size()).mapToObj(side -> required(side, sent)).toList();
  }

  @Override
  public Job job(Planning planning, List<Source> sources, Sink sink) throws IOException {
    BitSet sent = sent(sink);
    List<InputKeys> typing =
        sources.stream().map(source -> planning.keysOf(source.table())).toList();
    List<RowKey> keys = matching(planning, typing, sides.stream().map(side -> side.key()).toList());
    List<Side> whole = new ArrayList<>();
    List<Side> read = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      Source source = sources.get(side).with(typing.get(side).table());
      int number = sides.get(side).number();
      whole.add(new Side(number, source, keys.get(side)));
      read.add(new Side(number, source.narrowed(required(side, sent)), keys.get(side)));
    }
    JoinOutput output = JoinOutput.of(planning, read, link.type(), columns, schema(), sent, sink);
    Job job =
        StrategyChoice.plan(link.strategy(), new JoinPass(planning, link.type(), read, output));
    JoinShape shape = BroadcastStrategy.shapeOf(job).orElse(null);
    // What one task can read costs less to write and read again than a further job does.
    if (shape != null
        && ProbeFusion.suits(shape, whole)
        && requireNonNullElse(job.partitions(), 0) > 1
        && planning.rejects() == null) {
      List<RowStep> watches = typing.get(1 - shape.streamed()).watches();
      job =
          job.with(
              new ProbeFusion(
                  planning,
                  shape,
                  whole,
                  link.matches().get(0),
                  watches,
                  columns,
                  schema(),
                  sent,
                  sink,
                  planning.uniqueName()));
    }
    return job.with(
        (counters, lines) -> new JoinReport(planning, read, counters).write(link.matches(), lines));
  }
}
