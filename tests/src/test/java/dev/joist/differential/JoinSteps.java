package dev.joist.differential;

import static java.util.stream.Collectors.joining;

import dev.joist.differential.Field.Kind;
import dev.joist.options.JoinStrategy;
import dev.joist.table.On;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Joins of every type and strategy: by equal keys, as of a value, and within a range. */
final class JoinSteps {
  static final List<Draft.Step> ALL =
      List.of(
          JoinSteps::equal,
          JoinSteps::equal,
          JoinSteps::equal,
          JoinSteps::chain,
          JoinSteps::merged,
          JoinSteps::asOf,
          JoinSteps::range);

  private static final List<On.Type> TYPES = List.of(On.Type.values());
  private static final List<Kind> FIXED_POINT = List.of(Kind.INTEGER, Kind.DECIMAL);
  private static final List<Kind> POSITIONS = List.of(Kind.INTEGER, Kind.DECIMAL, Kind.DAY);

  private JoinSteps() {}

  /** Two columns that a join matches. */
  private record Pair(Field left, Field right) {
    static Pair any(Draft draft, Field left, List<Field> others) {
      boolean mixed = FIXED_POINT.contains(left.kind()) && draft.oneIn(3);
      return new Pair(left, draft.field(others, mixed ? FIXED_POINT : List.of(left.kind())));
    }

    Kind kind() {
      return left.kind() == right.kind() ? left.kind() : Kind.DECIMAL;
    }

    /** Text matches as text, so numbers that have several spellings need a type. */
    String joist() {
      boolean plain = Kind.ONE_SPELLING.contains(kind()) || (left.typed() && right.typed());
      return "%s=%s%s"
          .formatted(
              left.name(),
              right.name(),
              plain
                  ? ""
                  : switch (kind()) {
                    case DOUBLE -> ":double";
                    case TIME -> ":date";
                    default -> ":number";
                  });
    }
  }

  /** The pairs of a key. */
  private record Key(List<Pair> pairs) {
    static Key any(Draft draft, List<Field> left, List<Field> right, int least) {
      List<Pair> pairs = new ArrayList<>();
      List<Field> free = new ArrayList<>(right);
      for (Field field : draft.fields(left, Kind.EXACT, least, draft.oneIn(4) ? 2 : 1)) {
        Pair pair = Pair.any(draft, field, free);
        free.remove(pair.right());
        pairs.add(pair);
      }
      return new Key(pairs);
    }

    String joist() {
      return pairs.stream().map(Pair::joist).collect(joining(","));
    }

    On on() {
      return pairs.isEmpty() ? On.noKey() : On.on(joist());
    }

    String sql() {
      return pairs.stream()
          .map(pair -> " and l.%s = r.%s".formatted(pair.left().name(), pair.right().name()))
          .collect(joining("", "true", ""));
    }

    List<Field> others(Query right) {
      return right.without(pairs.stream().map(Pair::right).toList());
    }
  }

  /** Another plan, or this very one, with names that the left side lacks. */
  private static Query partner(Draft draft, Query left) {
    Query right =
        draft.oneIn(5) ? left : draft.query(draft.oneIn(3) ? draft.random.nextInt(1, 3) : 0);
    return apart(draft, left, right);
  }

  private static Query apart(Draft draft, Query left, Query right) {
    List<String> taken = left.fields().stream().map(Field::name).toList();
    return right.fields().stream().anyMatch(field -> taken.contains(field.name()))
        ? RowSteps.renamed(draft, right)
        : right;
  }

  private static JoinStrategy strategy(Draft draft) {
    return draft.pick(
        List.of(
            JoinStrategy.AUTO,
            JoinStrategy.AUTO,
            JoinStrategy.BROADCAST,
            JoinStrategy.COGROUP,
            JoinStrategy.TAGGED));
  }

  private static Query equal(Draft draft, Query left) {
    Query right = partner(draft, left);
    Key key = Key.any(draft, left.fields(), right.fields(), 1);
    return equal(draft, left, right, key, draft.pick(TYPES), strategy(draft));
  }

  /** Two joins of one type on one column, which may share a pass. */
  private static Query chain(Draft draft, Query first) {
    On.Type type = draft.pick(TYPES);
    JoinStrategy strategy = strategy(draft);
    int place = first.fields().indexOf(draft.field(first.fields(), Kind.EXACT));
    Query joined = first;
    for (int i = 0; i < 2; i++) {
      Query right = apart(draft, joined, draft.query(0));
      Key key = new Key(List.of(Pair.any(draft, joined.fields().get(place), right.fields())));
      joined = equal(draft, joined, right, key, type, strategy);
    }
    return joined;
  }

  /** A join with a dataset, which is merged where it lies. */
  private static Query merged(Draft draft, Query in) {
    Query dataset = draft.query(0);
    Field stored = dataset.storedKey();
    if (stored == null) {
      throw new Draft.Unsuited();
    }
    Query other = apart(draft, dataset, in);
    // A computed whole number may be of the type number, which is not the dataset's.
    Field field =
        draft.field(
            other.fields().stream()
                .filter(each -> each.typed() || each.kind() == Kind.WORD)
                .toList(),
            List.of(stored.kind()));
    On.Type type = draft.pick(TYPES);
    return draft.oneIn(2)
        ? equal(
            draft,
            dataset,
            other,
            new Key(List.of(new Pair(stored, field))),
            type,
            JoinStrategy.BUCKET)
        : equal(
            draft,
            other,
            dataset,
            new Key(List.of(new Pair(field, stored))),
            type,
            JoinStrategy.BUCKET);
  }

  private static Query equal(
      Draft draft, Query left, Query right, Key key, On.Type type, JoinStrategy strategy) {
    List<Field> fields = new ArrayList<>(left.fields());
    List<String> columns = new ArrayList<>(fields.stream().map(Field::name).toList());
    if (type == On.Type.RIGHT || type == On.Type.FULL) {
      for (Pair pair : key.pairs()) {
        int place = fields.indexOf(pair.left());
        String name = pair.left().name();
        fields.set(place, new Field(name, pair.kind(), false));
        columns.set(place, "coalesce(l.%1$s, r.%2$s) as %1$s".formatted(name, pair.right().name()));
      }
    }
    if (type != On.Type.SEMI && type != On.Type.ANTI) {
      fields.addAll(key.others(right));
      key.others(right).forEach(field -> columns.add(field.name()));
    }
    draft.needsSession |= strategy != JoinStrategy.AUTO && strategy != JoinStrategy.TAGGED;
    draft.fixesParts |= strategy == JoinStrategy.BUCKET || strategy == JoinStrategy.BROADCAST;
    return draft.step(
        left.table().join(right.table(), key.on().as(type).by(strategy)),
        "%s.join(%s, on(%s).as(%s).by(%s))".formatted(left, right, key.joist(), type, strategy),
        "select %s, 0 pos from %s l %s join %s r on %s"
            .formatted(String.join(", ", columns), left, type, right, key.sql()),
        fields,
        false);
  }

  private static Query asOf(Draft draft, Query left) {
    Query right = RowSteps.ordered(draft, partner(draft, left));
    Pair compared = Pair.any(draft, draft.field(left.fields(), POSITIONS), right.fields());
    Key key =
        Key.any(
            draft,
            left.without(List.of(compared.left())),
            right.without(List.of(compared.right())),
            0);
    String sign = draft.pick(List.of(">=", ">", "<=", "<", "nearest", "nearest"));
    String comparison = "%s %s %s".formatted(compared.left().name(), sign, compared.right().name());
    String distance = "abs(%s - %s)".formatted(compared.left().name(), compared.right().name());
    String tolerance = draft.oneIn(2) ? null : compared.kind() == Kind.DAY ? "2d" : "2";
    On.Type type = draft.pick(List.of(On.Type.INNER, On.Type.LEFT));
    List<Field> fields = left.with(key.others(right));
    return draft.step(
        left.table().join(right.table(), key.on().as(type).asOf(comparison, tolerance)),
        "%s.join(%s, on(%s).as(%s).asOf(%s, %s))"
            .formatted(left, right, key.joist(), type, comparison, tolerance),
        ("select %s, 0 pos from (select *, row_number() over () one from %s) l %s join %s r"
                + " on %s and %s and %s"
                + " qualify row_number() over (partition by one order by %s, %s, r.pos desc) = 1")
            .formatted(
                Query.names(fields),
                left,
                type,
                right,
                key.sql(),
                sign.equals("nearest") ? distance + " >= 0" : comparison,
                tolerance == null ? "true" : distance + " <= 2",
                distance,
                compared.right().name()),
        fields,
        false);
  }

  private static Query range(Draft draft, Query left) {
    Query right = partner(draft, left);
    Field value = draft.field(left.fields(), POSITIONS);
    List<Field> ends =
        Stream.generate(() -> Pair.any(draft, value, right.fields()).right()).limit(2).toList();
    Key key = Key.any(draft, left.without(List.of(value)), right.without(ends), 0);
    List<String> signs = Stream.generate(() -> draft.pick(List.of("<", "<="))).limit(2).toList();
    Object[] parts = {
      ends.get(0).name(), signs.get(0), value.name(), signs.get(1), ends.get(1).name()
    };
    String range =
        (signs.contains("<") ? "%s %s %s %s %s" : "%3$s between %1$s and %5$s").formatted(parts);
    boolean open = draft.oneIn(2);
    String holds =
        (open
                ? "%3$s is not null and coalesce(%1$s %2$s %3$s, true) and coalesce(%3$s %4$s %5$s, true)"
                : "%1$s %2$s %3$s and %3$s %4$s %5$s")
            .formatted(parts);
    On.Type type = draft.pick(List.of(On.Type.INNER, On.Type.LEFT));
    List<Field> fields = left.with(key.others(right));
    On on = key.on().as(type).inRange(range);
    return draft.step(
        left.table().join(right.table(), open ? on.withOpenEnds() : on),
        "%s.join(%s, on(%s).as(%s).inRange(%s)%s)"
            .formatted(left, right, key.joist(), type, range, open ? ".withOpenEnds()" : ""),
        "select %s, 0 pos from %s l %s join %s r on %s and %s"
            .formatted(Query.names(fields), left, type, right, key.sql(), holds),
        fields,
        false);
  }
}
