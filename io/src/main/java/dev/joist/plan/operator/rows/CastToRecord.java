package dev.joist.plan.operator.rows;

import dev.joist.core.row.ColumnType;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.source.step.Retype;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns that a record's components name, in their order and of their types. */
public record CastToRecord(Plan input, Class<?> type) implements Plan.Unary {
  public CastToRecord {
    RecordType.of(type);
  }

  @Override
  public List<String> references(int input, List<String> later) {
    return RecordColumns.references(type);
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node rows = binder.bind(input);
    Schema schema = rows.schema();
    RecordColumns<?> columns = RecordColumns.of(type, schema);
    List<Column> components = columns.components();
    Map<Integer, ColumnType> types = new HashMap<>();
    List<Column> picked = new ArrayList<>();
    for (Column component : components) {
      types.put(picked.size(), component.type());
      picked.add(schema.columns().get(columns.places().get(picked.size())).named(component.name()));
    }
    Node selected =
        rows.select(
            new Projection(columns.places(), picked)
                .and(Projection.of(schema, EventTime.columns(schema))));
    Retype cast = Retype.of(selected.schema(), types);
    return selected.through(cast, cast.result(), "Cast to " + type.getSimpleName());
  }
}
