package dev.joist.plan.operator.rows;

import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.logical.UnionAll;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.source.step.Rearrange;
import dev.joist.source.step.Retype;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The rows of some plans, one after the other. Columns are matched by name, and have the first
 * plan's order.
 *
 * @param allowsMissing whether a plan may lack a column, which is then missing in its rows
 */
public record Union(List<Plan> inputs, boolean allowsMissing) implements Plan {
  /** Tells a column from an earlier one of the same name. */
  private record Name(String normal, int occurrence) {}

  @Override
  public List<String> references(int input, List<String> later) {
    return allowsMissing ? List.of() : later;
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    List<Node> all = new ArrayList<>();
    for (Plan input : inputs) {
      all.add(binder.bind(input));
    }
    List<Node> parts = all.stream().filter(part -> !Scan.isBlank(part)).toList();
    if (parts.size() < 2) {
      return parts.isEmpty() ? all.get(0) : parts.get(0);
    }
    List<Schema> schemas = parts.stream().map(Node::schema).toList();
    Map<Name, Column> columns = unite(schemas);
    Schema first = schemas.get(0);
    Schema united =
        new Schema(
            "the union",
            first.format(),
            List.copyOf(columns.values()),
            schemas.stream().anyMatch(Schema::header),
            first.details());
    return Node.of(
        new UnionAll(united),
        parts.stream().map(part -> aligned(part, columns.keySet(), united)).toList());
  }

  private static Map<Name, Integer> placesIn(Schema schema) {
    Map<Name, Integer> places = new LinkedHashMap<>();
    Map<String, Integer> seen = new HashMap<>();
    for (String name : schema.names()) {
      String normal = Schema.normal(name);
      places.put(new Name(normal, seen.merge(normal, 1, Integer::sum)), places.size());
    }
    return places;
  }

  private Map<Name, Column> unite(List<Schema> schemas) {
    Map<Name, Column> columns = new LinkedHashMap<>();
    for (Schema schema : schemas) {
      placesIn(schema)
          .forEach(
              (name, place) ->
                  columns.merge(
                      name,
                      schema.columns().get(place),
                      (known, found) -> common(known, found, schema)));
    }
    for (Schema schema : schemas) {
      Set<Name> own = placesIn(schema).keySet();
      columns.replaceAll((name, column) -> own.contains(name) ? column : lacked(column, schema));
    }
    if (columns.values().stream().anyMatch(column -> column.stored() == null)) {
      columns.replaceAll((name, column) -> column.withoutWritable());
    }
    return columns;
  }

  private Column lacked(Column column, Schema schema) {
    if (!allowsMissing && !EventTime.isHidden(column)) {
      throw new UsageException(
          "%s has no column '%s', which another part of the union has; select the same columns in each, or let it be missing: with unionWithMissing, or in a job file with `union: true`"
              .formatted(schema.name(), column.name()));
    }
    return column.withoutWritable().optional();
  }

  /** Text with no type takes the other column's, and two types take one that holds both. */
  private static Column common(Column known, Column found, Schema schema) {
    if (known.equals(found.named(known.name()))) {
      return known;
    }
    Optional<ColumnType> type =
        known.isTyped() && found.isTyped() && !known.type().equals(found.type())
            ? ColumnTypes.widen(known.type(), found.type())
            : Optional.of(known.isTyped() ? known.type() : found.type());
    if (type.isEmpty()) {
      throw new UsageException(
          "column '%s' is of the type %s in %s, but %s earlier in the union; cast one of them"
              .formatted(found.name(), found.type(), schema.name(), known.type()));
    }
    if (type.get() == ColumnType.Plain.NUMBER
        && (known.holdsQuotients() || found.holdsQuotients())) {
      return Column.ofQuotients(known.name());
    }
    Column plain = Column.of(known.name(), type.get());
    return known.hasNull() || found.hasNull() ? plain.withRealNull() : plain;
  }

  /** The rows of one part in the union's columns. */
  private static Node aligned(Node part, Set<Name> names, Schema united) {
    Schema own = part.schema();
    Map<Name, Integer> places = placesIn(own);
    List<Integer> sources = names.stream().map(name -> places.getOrDefault(name, -1)).toList();
    Map<Integer, ColumnType> types = new HashMap<>();
    for (int place = 0; place < sources.size(); place++) {
      int source = sources.get(place);
      Column wanted = united.columns().get(place);
      if (source >= 0 && !readsAlike(own.columns().get(source), wanted)) {
        types.put(source, wanted.type());
      }
    }
    Node rows = part;
    if (!types.isEmpty()) {
      Retype cast = Retype.lossless(own, types);
      rows = rows.through(cast, cast.result(), "Cast to the union's types");
    }
    return sources.equals(Projection.all(own).sources())
        ? rows
        : rows.through(new Rearrange(sources), united, "Align with the union");
  }

  private static boolean readsAlike(Column one, Column other) {
    return one.type().equals(other.type())
        && one.hasNull() == other.hasNull()
        && one.nulls().equals(other.nulls());
  }
}
