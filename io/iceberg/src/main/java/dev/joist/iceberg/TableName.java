package dev.joist.iceberg;

import dev.joist.UsageException;
import java.io.Serializable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.catalog.TableIdentifier;

/** What {@code iceberg://CATALOG/db.table} names. */
record TableName(String catalog, String table) implements Serializable {
  static final String SCHEME = "iceberg://";

  private static final Pattern FORM = Pattern.compile(SCHEME + "([^/]+)/([^./]+(?:\\.[^./]+)*+)");

  static TableName parse(String name) {
    Matcher parts = FORM.matcher(name);
    if (!parts.matches()) {
      throw new UsageException(name + " is not a table's name; write iceberg://CATALOG/db.table");
    }
    return new TableName(parts.group(1), parts.group(2));
  }

  TableIdentifier identifier() {
    return TableIdentifier.parse(table);
  }

  @Override
  public String toString() {
    return SCHEME + catalog + "/" + table;
  }
}
