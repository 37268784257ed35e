package dev.joist.planner.join;

import static java.util.stream.Collectors.toSet;

import dev.joist.core.expression.Expression;
import dev.joist.core.join.JoinType;
import dev.joist.options.JoinStrategy;
import dev.joist.planner.Job;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.Sink;
import dev.joist.planner.Source;
import dev.joist.scan.KeepRows;
import dev.joist.scan.Spellings;
import dev.joist.scan.TextKeys;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** One pass of a chain of joins: inputs that share a key. */
final class JoinStage extends JoinedRelation {
  /**
   * What the chain says of a pass.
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

  JoinStage(Planning planning, Link link, List<Relation> inputs) {
    super(planning, inputs, link);
  }

  /**
   * A condition on the columns of one side goes to that side, unless the join may give it nulls.
   */
  @Override
  public Optional<Relation> filteredEarly(Expression condition) {
    if (!schema().names().stream()
        .map(Schema::normal)
        .collect(toSet())
        .containsAll(
            condition.columns(name -> schema().find(name).isPresent()).stream()
                .map(Schema::normal)
                .toList())) {
      // A position means another column there.
      return Optional.empty();
    }
    BitSet used = KeepRows.of(schema(), condition).needs(new BitSet());
    for (int side = 0; side < sides.size(); side++) {
      int own = side;
      boolean mayBeAbsent =
          IntStream.range(0, sides.size())
              .anyMatch(other -> other != own && link.type().keepsUnmatched(other));
      if (!mayBeAbsent && columns.from(side, used).size() == used.cardinality()) {
        Relation input = inputs.get(side);
        List<Relation> filtered = new ArrayList<>(inputs);
        filtered.set(
            side,
            input.through(
                KeepRows.of(columns.sideByJoinedNames(side, input.schema()), condition),
                input.schema()));
        return Optional.of(new JoinStage(planning, link, filtered));
      }
    }
    return Optional.empty();
  }

  @Override
  protected Job job(Sink sink) throws IOException {
    BitSet sent = sent(sink);
    TextKeys keys = textKeys();
    List<Side> read = new ArrayList<>();
    for (int side = 0; side < sides.size(); side++) {
      BitSet wanted = wanted(side, sent);
      Source source = inputs.get(side).read(wanted);
      Spellings spellings = planning.spellings(source.table());
      RowKey spelled = spellings.adopt(sides.get(side).key(), Spellings.Use.MATCH);
      Source watched = source.with(keys.watching(spellings.table(), spelled));
      read.add(new Side(sides.get(side).number(), watched.narrowed(wanted), spelled));
    }
    JoinOutput output = JoinOutput.of(planning, read, link.type(), columns, schema(), sent, sink);
    Job job =
        StrategyChoice.plan(link.strategy(), new JoinPass(planning, link.type(), read, output));
    return job.with(
        (counters, lines) -> new JoinReport(planning, read, counters).write(link.matches(), lines));
  }
}
