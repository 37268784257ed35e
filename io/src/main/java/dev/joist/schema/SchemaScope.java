package dev.joist.schema;

import dev.joist.core.expression.Missing;
import dev.joist.core.expression.Scope;
import dev.joist.core.row.ColumnType;

/** The columns of a schema, for an expression to name. */
public record SchemaScope(Schema schema) implements Scope {
  @Override
  public int indexOf(String name) {
    return schema.indexOf(name);
  }

  @Override
  public boolean has(String name) {
    return schema.find(name).isPresent();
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
