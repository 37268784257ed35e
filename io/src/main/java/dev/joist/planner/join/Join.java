package dev.joist.planner.join;

import dev.joist.core.join.JoinShape;
import dev.joist.core.join.JoinType;
import dev.joist.options.JoinStrategy;
import dev.joist.planner.Members;
import dev.joist.planner.Plan;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.scan.FolderCondition;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A join of two plans. Joins of one type whose left side is a join make a chain, in as few passes
 * as their keys allow.
 */
public record Join(Plan left, Plan right, List<Match> matches, JoinType type, JoinStrategy strategy)
    implements Plan {
  @Override
  public Relation bind(Planning planning, List<String> references) throws IOException {
    List<Join> chain = new ArrayList<>(List.of(this));
    while (chain.get(0).left instanceof Join earlier
        && earlier.type == type
        && earlier.strategy == strategy) {
      chain.add(0, earlier);
    }
    Members first =
        Members.of(
            chain
                .get(0)
                .left
                .bind(planning, chain.get(0).matches.stream().map(Match::left).toList()),
            chain.stream().flatMap(join -> join.matches.stream()).map(Match::left).toList());
    List<Relation> inputs = new ArrayList<>(List.of(first.rows()));
    for (Join join : chain) {
      List<String> key = join.matches.stream().map(Match::right).toList();
      inputs.add(Members.of(join.right.bind(planning, key), key).rows());
    }
    List<List<Match>> all = chain.stream().map(Join::matches).toList();
    Relation joined = passes(planning, inputs, all);
    Optional<List<Relation>> filled = EmptyInputs.withColumns(inputs, joined.schema(), references);
    Relation result = filled.isPresent() ? passes(planning, filled.get(), all) : joined;
    // A right row with no partner has its key nowhere but in the left side's column.
    return type.keepsUnmatched(1) ? result : first.hiddenIn(result);
  }

  /** The left side's columns keep their names, and their values unless a right row stands alone. */
  @Override
  public Plan prunedBy(List<FolderCondition> conditions) {
    return type.keepsUnmatched(1)
        ? this
        : new Join(left.prunedBy(conditions), right, matches, type, strategy);
  }

  /** The matches are those of each input after the first. */
  private Relation passes(Planning planning, List<Relation> inputs, List<List<Match>> all) {
    Relation joined = inputs.get(0);
    for (int next = 1, end; next < inputs.size(); next = end) {
      end =
          next
              + sharingKey(
                  joined.schema(),
                  inputs.subList(next, inputs.size()),
                  all.subList(next - 1, all.size()));
      List<Relation> sides =
          Stream.concat(Stream.of(joined), inputs.subList(next, end).stream()).toList();
      List<String> toCome =
          inputs.stream().skip(next).flatMap(input -> input.schema().names().stream()).toList();
      joined =
          new JoinStage(
              planning,
              new JoinStage.Link(
                  type,
                  strategy,
                  next,
                  all.subList(next - 1, end - 1),
                  toCome,
                  end == inputs.size() ? "the join" : "the join so far"),
              sides);
    }
    return joined;
  }

  /** How many of the remaining inputs, from the first on, can join in one pass. */
  private int sharingKey(Schema first, List<Relation> others, List<List<Match>> remaining) {
    int count = 1;
    while (type.isManyWay()
        && count < Math.min(remaining.size(), JoinShape.MAX_INPUTS - 1)
        && leftKey(first, remaining.get(count)).equals(leftKey(first, remaining.get(0)))
        && encoding(first, others.get(count), remaining.get(count))
            .equals(encoding(first, others.get(0), remaining.get(0)))) {
      count++;
    }
    return count;
  }

  /** How two inputs alone would be matched. A third one in their pass must not change that. */
  private static String encoding(Schema first, Relation other, List<Match> pairs) {
    return KeyMatcher.keys(List.of(first, other.schema()), List.of(pairs)).get(0).encoding();
  }

  private static List<String> leftKey(Schema first, List<Match> pairs) {
    return pairs.stream()
        .map(match -> first.find(match.left()) + (match.type() == null ? "" : match.type().word()))
        .toList();
  }
}
