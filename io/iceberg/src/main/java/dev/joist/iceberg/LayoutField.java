package dev.joist.iceberg;

import static dev.joist.Wording.mark;
import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.text.CommaLists;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.NullOrder;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortDirection;
import org.apache.iceberg.SortOrderBuilder;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.UnboundTerm;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * One field of a table's partitioning or of its sort order, by the name of its column.
 *
 * @param transform as Iceberg spells it: {@code identity}, {@code day} or {@code bucket[16]}
 */
record LayoutField(String transform, String column, SortDirection direction, NullOrder nulls)
    implements Serializable {
  private static final String IDENTITY = "identity";
  private static final Pattern CALL =
      Pattern.compile(
          "(?is)\\s*(?:(year|month|day|hour)\\s*\\(|(bucket|truncate)\\s*\\(\\s*([1-9][0-9]{0,8})\\s*,)(.+)\\)\\s*");

  static LayoutField partition(String transform, String column) {
    return new LayoutField(transform, column, SortDirection.ASC, NullOrder.NULLS_FIRST);
  }

  static LayoutField bucket(int count, String column) {
    return partition("bucket[" + count + "]", column);
  }

  /** A column in Joist's order, which has nulls last in both directions. */
  static LayoutField sorting(String column, SortDirection direction) {
    return new LayoutField(IDENTITY, column, direction, NullOrder.NULLS_LAST);
  }

  /** An item of {@code --partition-by}. A column of that very name comes first. */
  static LayoutField parse(String item, Schema schema) {
    Matcher call = CALL.matcher(item);
    boolean plain = schema.findField(item) != null || !call.matches();
    String transform =
        plain
            ? IDENTITY
            : call.group(1) != null ? call.group(1) : call.group(2) + "[" + call.group(3) + "]";
    String column = find(plain ? item : CommaLists.unquote(call.group(4).strip()), schema);
    if (column == null) {
      throw new UsageException(
          mark("'%s' in --partition-by is neither a column, nor year, month, day or hour of one, nor bucket(N,COLUMN) or truncate(N,COLUMN)")
              .formatted(item));
    }
    return partition(transform.toLowerCase(Locale.ROOT), column).checked(schema);
  }

  /** Refuses a transform that its column's type does not have. */
  LayoutField checked(Schema schema) {
    if (!Transforms.fromString(transform).canTransform(schema.findType(column))) {
      throw new UsageException(
          mark("a table cannot be partitioned by %s, since '%s' is of the type %s; give it another with --types")
              .formatted(this, column, schema.findType(column)));
    }
    return this;
  }

  /** The table's own spelling of a column or a member, in whatever letter case it is named. */
  static @Nullable String find(String name, Schema schema) {
    Types.NestedField exact = schema.findField(name);
    Types.NestedField field = exact != null ? exact : schema.caseInsensitiveFindField(name);
    return field == null ? null : schema.findColumnName(field.fieldId());
  }

  UnboundTerm<?> unbound() {
    return transform.equals(IDENTITY)
        ? Expressions.ref(column)
        : Expressions.transform(column, Transforms.fromString(transform));
  }

  void addTo(PartitionSpec.Builder spec) {
    String[] words = transform.split("[\\[\\]]", -1);
    switch (words[0]) {
      case "year" -> spec.year(column);
      case "month" -> spec.month(column);
      case "day" -> spec.day(column);
      case "hour" -> spec.hour(column);
      case "bucket" -> spec.bucket(column, Integer.parseInt(words[1]));
      case "truncate" -> spec.truncate(column, Integer.parseInt(words[1]));
      default -> spec.identity(column);
    }
  }

  void addTo(SortOrderBuilder<?> order) {
    if (direction == SortDirection.ASC) {
      order.asc(unbound(), nulls);
    } else {
      order.desc(unbound(), nulls);
    }
  }

  static String describe(List<LayoutField> terms) {
    return terms.stream().map(LayoutField::toString).collect(joining(","));
  }

  /** As an option would have it: {@code bucket(16,id)} or {@code day:desc}. */
  @Override
  public String toString() {
    String opened =
        transform.endsWith("]") ? transform.replace('[', '(').replace(']', ',') : transform + "(";
    return (transform.equals(IDENTITY) ? column : opened + column + ")")
        + (direction == SortDirection.DESC ? ":desc" : "");
  }
}
