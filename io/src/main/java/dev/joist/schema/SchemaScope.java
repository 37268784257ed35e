package dev.joist.schema;

import static java.util.Objects.requireNonNull;

import dev.joist.core.expression.Missing;
import dev.joist.core.expression.Scope;
import dev.joist.core.row.ColumnType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a schema, for an expression to name.
 *
 * @param places the column of each name; null to go by the schema's own names
 */
public record SchemaScope(Schema schema, @Nullable Map<String, Integer> places) implements Scope {
  public SchemaScope(Schema schema) {
    this(schema, null);
  }

  @Override
  public int indexOf(String name) {
    return places == null ? schema.indexOf(name) : requireNonNull(places.get(name));
  }

  @Override
  public boolean has(String name) {
    return places == null ? schema.find(name).isPresent() : places.containsKey(name);
  }

  @Override
  public ColumnType type(int column) {
    return schema.columns().get(column).type();
  }

  @Override
  public Missing missing(int column) {
    return schema.columns().get(column).missingAt(column);
  }

  @Override
  public boolean mayHoldTimes(int column) {
    return RowKey.mayHoldTimes(schema, schema.columns().get(column));
  }
}
