package dev.joist.command;

import dev.joist.UsageException;
import dev.joist.hbase.HBase;
import dev.joist.hbase.HBaseInput;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.schema.Syntax;
import dev.joist.table.Condition;
import dev.joist.table.Filter;
import dev.joist.table.Input;
import dev.joist.table.Spellings;
import dev.joist.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Opens a command's inputs as its {@link ReadingOptions} say. */
public final class Inputs {
  private final Session session;
  private final ReadingOptions options;
  private final List<String> paths;
  private long limit = Long.MAX_VALUE;

  public Inputs(Session session, ReadingOptions options, List<String> paths) {
    options.checkScopes(paths.size());
    this.session = session;
    this.options = options;
    this.paths = paths;
  }

  /** Says that only so many rows will be read, so that the rest need not be looked at. */
  public Inputs upTo(long rows) {
    limit = rows;
    return this;
  }

  /** All inputs as one table. The references are the columns that the call names. */
  public Table together(List<String> references) throws IOException {
    return together(references, HeaderRule.STRICT);
  }

  /** As {@link #together}, for a command that only shows the rows. */
  public Table shown(List<String> references) throws IOException {
    return together(references, HeaderRule.SHOWN);
  }

  private Table together(List<String> references, HeaderRule rule) throws IOException {
    Table table = open(IntStream.range(0, paths.size()).boxed().toList(), references, rule);
    for (int input = 1; input < paths.size(); input++) {
      if (!Set.copyOf(options.own(input).nulls).equals(Set.copyOf(options.own(0).nulls))) {
        throw new UsageException(
            "these inputs become one table, so --null must be the same for all; give it before any --for");
      }
    }
    checkShared(List.of(table));
    table = withNulls(table, 0);
    for (int input = 0; input < paths.size(); input++) {
      table = filtered(table, input, input);
    }
    return table;
  }

  /**
   * Each input as a table. A --null or --where for all inputs applies to those that have its
   * column.
   *
   * @param references for each input, the columns that the call names
   */
  public List<Table> apart(List<List<String>> references) throws IOException {
    List<Table> tables = new ArrayList<>();
    for (int input = 0; input < paths.size(); input++) {
      tables.add(open(List.of(input), references.get(input), HeaderRule.STRICT));
    }
    checkShared(tables);
    for (int input = 0; input < paths.size(); input++) {
      tables.set(input, filtered(withNulls(tables.get(input), input), input, 0));
    }
    return tables;
  }

  private Table open(List<Integer> numbers, List<String> references, HeaderRule rule)
      throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (int number : numbers) {
      Set<String> wanted = new LinkedHashSet<>(references);
      Stream.of(options.shared(), options.own(number))
          .flatMap(scope -> scope.conditions.stream())
          .forEach(condition -> wanted.add(condition.column().column()));
      inputs.add(options.input(number, session.seekable(paths.get(number)), wanted));
    }
    Table table = Table.open(session.storage(), inputs, this::fromHBase);
    rule.check(table, inputs);
    table.notes().forEach(session::note);
    return table;
  }

  /** A column that an option for all inputs names must be in at least one of them. */
  private void checkShared(List<Table> tables) {
    Stream.concat(
            options.shared().conditions.stream().map(condition -> condition.column().column()),
            options.shared().nulls.stream()
                .map(Inputs::nullColumn)
                .filter(column -> !column.isEmpty()))
        .filter(column -> tables.stream().allMatch(table -> table.schema().find(column).isEmpty()))
        .forEach(tables.get(0).schema()::indexOf);
  }

  /** The column of {@code COLUMN=TEXT}; empty for all columns. */
  private static String nullColumn(String option) {
    return Syntax.unquote(option.substring(0, Math.max(0, option.indexOf('='))));
  }

  private Table withNulls(Table table, int input) {
    Schema schema = table.schema();
    List<Column> columns = new ArrayList<>(schema.columns());
    Stream<String> shared =
        options.shared().nulls.stream()
            .filter(
                option ->
                    nullColumn(option).isEmpty() || schema.find(nullColumn(option)).isPresent());
    Stream.concat(shared, options.own(input).nulls.stream())
        .forEach(
            option -> {
              List<String> text = List.of(option.substring(option.indexOf('=') + 1));
              if (nullColumn(option).isEmpty()) {
                columns.replaceAll(column -> column.withNulls(text));
              } else {
                int index = schema.indexOf(nullColumn(option));
                columns.set(index, columns.get(index).withNulls(text));
              }
            });
    return table.withColumns(columns);
  }

  private Table filtered(Table table, int input, int inputOfTable) throws IOException {
    Stream<Condition> shared =
        options.shared().conditions.stream()
            .filter(condition -> table.schema().find(condition.column().column()).isPresent());
    Table filtered = table;
    for (Condition condition :
        Stream.concat(shared, options.own(input).conditions.stream()).toList()) {
      RowKey key = RowKey.of(table.schema(), List.of(condition.column()));
      if (condition.operator().orders() || condition.column().type() != null) {
        key = new Spellings(session.storage(), table, session::note).adopt(key);
      }
      filtered = filtered.where(inputOfTable, new Filter(key, condition));
    }
    return filtered;
  }

  private Optional<Table> fromHBase(Input input) throws IOException {
    if (!input.path().startsWith(HBase.SCHEME)) {
      return Optional.empty();
    }
    boolean all =
        paths.size() > 1
            || !options.shared().conditions.isEmpty()
            || !options.own(0).conditions.isEmpty();
    return Optional.of(
        all || limit == Long.MAX_VALUE
            ? HBaseInput.open(session.hbase(), input.path())
            : HBaseInput.open(session.hbase(), input.path(), limit, input.text().wantedColumns()));
  }
}
