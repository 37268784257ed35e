package dev.joist.schema;

import static dev.joist.Wording.mark;
import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.text.CommaLists;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns an output has, and what it calls them.
 *
 * @param sources for each of them, its position in the schema that it is taken from
 */
public record Projection(List<Integer> sources, List<Column> columns) implements Serializable {
  private static final int SHOWN_COLUMNS = 12;

  public Projection {
    sources = List.copyOf(sources);
    columns = List.copyOf(columns);
  }

  public static Projection all(Schema schema) {
    return new Projection(
        IntStream.range(0, schema.columns().size()).boxed().toList(), schema.columns());
  }

  /** The columns that {@code a,b,new=old} picks; all of them, if there is no such list. */
  public static Projection parse(Schema schema, @Nullable String list) {
    if (list == null) {
      return all(schema);
    }
    List<Integer> sources = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    ColumnNames known = new ColumnNames(schema);
    for (String item : CommaLists.split(list, ',')) {
      List<String> sides = CommaLists.split(item, '=');
      int source = known.indexOf(CommaLists.unquote(sides.get(sides.size() - 1)));
      Column column = schema.columns().get(source);
      String name = sides.size() > 1 ? CommaLists.unquote(sides.get(0)) : column.name();
      if (sides.size() > 2 || (sides.size() == 2 && name.isEmpty())) {
        throw new UsageException(
            "'" + item + mark("' in --select is neither a column nor new=old"));
      }
      if (!names.add(name)) {
        throw new UsageException(
            mark("--select gives two columns the name '") + name + "'; rename one with new=old");
      }
      sources.add(source);
      columns.add(column.named(name));
    }
    return new Projection(sources, columns);
  }

  /** The columns that such a list takes from its source. */
  public static List<String> references(@Nullable String list) {
    return list == null
        ? List.of()
        : CommaLists.split(list, ',').stream()
            .map(item -> CommaLists.split(item, '='))
            .map(sides -> CommaLists.unquote(sides.get(sides.size() - 1)))
            .toList();
  }

  public int[] indexes() {
    return sources.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Whether this is every column of the schema, in its order. */
  public boolean keepsAll(Schema schema) {
    return sources.equals(all(schema).sources());
  }

  /** What {@code next} picks among this projection's columns, in terms of this one's source. */
  public Projection then(Projection next) {
    return new Projection(next.sources.stream().map(sources::get).toList(), next.columns);
  }

  /** These columns of a schema, in its order. */
  public static Projection of(Schema schema, BitSet places) {
    return new Projection(
        places.stream().boxed().toList(), places.stream().mapToObj(schema.columns()::get).toList());
  }

  /** These columns, and then those of another projection of the same schema. */
  public Projection and(Projection more) {
    return new Projection(
        Stream.concat(sources.stream(), more.sources.stream()).toList(),
        Stream.concat(columns.stream(), more.columns.stream()).toList());
  }

  /**
   * The rows of a schema after this projection. Writables keep their classes only in whole records.
   */
  public Schema appliedTo(Schema schema) {
    return keepsAll(schema) ? schema.withColumns(columns) : schema.derive(columns);
  }

  /** The names of its columns, for a printed plan. */
  public String describe() {
    return columns.stream().map(Column::name).limit(SHOWN_COLUMNS).collect(joining(", "))
        + (columns.size() > SHOWN_COLUMNS ? ", ..." : "");
  }
}
