package dev.joist.differential;

import dev.joist.differential.Field.Kind;
import dev.joist.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One random plan as it is made, step by step, for Joist and in SQL. The seed decides all of it.
 */
final class Draft {
  /** A kind of step. */
  @FunctionalInterface
  interface Step {
    Query apply(Draft draft, Query input);
  }

  /** The input lacks what a step needs, so another step is tried. */
  static final class Unsuited extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int MAX_ROWS = 1_000;
  private static final List<Step> STEPS =
      Stream.of(RowSteps.ALL, GroupSteps.ALL, JoinSteps.ALL, ChangeSteps.ALL)
          .flatMap(List::stream)
          .toList();

  final Random random;
  private final Inputs inputs;

  /** Whether a join insists on a strategy that needs the results of earlier jobs to be stored. */
  boolean needsSession;

  /** Whether a step has its own number of parts, so that the call may not ask for one. */
  boolean fixesParts;

  private final List<String> calls = new ArrayList<>();
  private final List<String> queries = new ArrayList<>();
  private int names;

  Draft(long seed, Inputs inputs) {
    // The first numbers that Random gives for neighbouring seeds are alike.
    this.random = new Random(new SplittableRandom(seed).nextLong());
    this.inputs = inputs;
  }

  /** A random input, after so many random steps. */
  Query query(int steps) {
    Query query = inputs.any(this);
    for (int done = 0; done < steps; ) {
      int before = calls.size();
      boolean neededSession = needsSession;
      boolean fixedParts = fixesParts;
      try {
        query = telling(pick(STEPS).apply(this, query));
        done++;
      } catch (Unsuited e) {
        calls.subList(before, calls.size()).clear();
        queries.subList(before, queries.size()).clear();
        needsSession = neededSession;
        fixesParts = fixedParts;
      }
    }
    return query;
  }

  /** Refuses a result that is too large to be cheap, and most that are empty and so show little. */
  private Query telling(Query query) {
    long rows = inputs.count(sql("select count(*) from " + query));
    if (rows > MAX_ROWS || (rows == 0 && !oneIn(4))) {
      throw new Unsuited();
    }
    return query;
  }

  /** Records a step. The call is how a failure shows the table. */
  Query step(Table table, String call, String sql, List<Field> fields, boolean ordered) {
    return step(table, call, sql, fields, ordered, null);
  }

  Query step(
      Table table,
      String call,
      String sql,
      List<Field> fields,
      boolean ordered,
      @Nullable Field storedKey) {
    String name = "t" + calls.size();
    calls.add(name + " = " + call);
    queries.add(name + " as (" + sql + ")");
    return new Query(name, table, fields, ordered, storedKey);
  }

  String calls() {
    return String.join("\n", calls);
  }

  /** A statement that may use all steps so far. */
  String sql(String select) {
    return "with " + String.join(",\n", queries) + "\n" + select;
  }

  Field newField(Kind kind) {
    return new Field(newName(), kind, false);
  }

  String newName() {
    return "v" + names++;
  }

  boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  <T> T pick(List<T> choices) {
    if (choices.isEmpty()) {
      throw new Unsuited();
    }
    return choices.get(random.nextInt(choices.size()));
  }

  Field field(List<Field> fields, List<Kind> kinds) {
    return pick(fields.stream().filter(field -> kinds.contains(field.kind())).toList());
  }

  /** From {@code least} to {@code most} different fields, in any order. */
  List<Field> fields(List<Field> fields, List<Kind> kinds, int least, int most) {
    List<Field> all = new ArrayList<>(fields);
    all.removeIf(field -> !kinds.contains(field.kind()));
    if (all.size() < least) {
      throw new Unsuited();
    }
    Collections.shuffle(all, random);
    return List.copyOf(all.subList(0, random.nextInt(least, Math.min(most, all.size()) + 1)));
  }
}
