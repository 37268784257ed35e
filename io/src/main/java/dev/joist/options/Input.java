package dev.joist.options;

import java.util.List;

/**
 * One input, with what is done to it alone.
 *
 * @param path a file, folder, glob, dataset or HBase table
 * @param additions columns to compute as it is read, each as {@code NAME = EXPR} or {@code NAME =
 *     unnest(EXPR)}
 * @param filters expressions that its rows must then pass
 */
public record Input(
    String path, ReadOptions options, List<String> additions, List<String> filters) {
  public Input {
    additions = List.copyOf(additions);
    filters = List.copyOf(filters);
  }

  public Input(String path, ReadOptions options) {
    this(path, options, List.of(), List.of());
  }

  public static Input of(String path) {
    return new Input(path, ReadOptions.DEFAULT);
  }

  /**
   * The addition that gives a row for each element of a list column, in that column's place. The
   * elements of a struct's member, such as {@code user.tags}, are a new column of that name.
   */
  public static String unnesting(String column) {
    String quoted = '"' + column.replace("\"", "\"\"") + '"';
    boolean isPath = !List.of(column.split("\\.", -1)).contains("");
    return "%s = unnest(%s)".formatted(quoted, isPath ? quoted.replace(".", "\".\"") : quoted);
  }
}
