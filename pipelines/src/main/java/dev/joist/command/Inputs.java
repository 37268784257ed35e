package dev.joist.command;

import dev.joist.hbase.HBase;
import dev.joist.hbase.HBaseInput;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.table.Condition;
import dev.joist.table.Filter;
import dev.joist.table.Glance;
import dev.joist.table.Input;
import dev.joist.table.Spellings;
import dev.joist.table.Table;
import dev.joist.text.TextOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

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

  /** As {@link #together}, for a command that prints the rows and their header as they are. */
  public Table shown(List<String> references) throws IOException {
    return together(references, HeaderRule.SHOWN);
  }

  private Table together(List<String> references, HeaderRule rule) throws IOException {
    Table table = open(IntStream.range(0, paths.size()).boxed().toList(), references, rule);
    for (int input = 0; input < paths.size(); input++) {
      table = filtered(table, input, input);
    }
    noteTotals(table);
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
      tables.add(
          filtered(open(List.of(input), references.get(input), HeaderRule.STRICT), input, 0));
    }
    check(options.shared(), tables);
    for (Table table : tables) {
      noteTotals(table);
    }
    return tables;
  }

  private Table open(List<Integer> numbers, List<String> references, HeaderRule rule)
      throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (int number : numbers) {
      Set<String> wanted = new LinkedHashSet<>(references);
      options.scopesOf(number).forEach(scope -> wanted.addAll(scope.references()));
      inputs.add(options.input(number, session.seekable(paths.get(number)), wanted));
    }
    Table table =
        Table.open(
            session.storage(),
            inputs,
            this::fromHBase,
            (input, schema) -> withNulls(schema, numbers.get(input)));
    for (int number : numbers) {
      check(options.own(number), List.of(table));
    }
    if (numbers.size() == paths.size()) {
      check(options.shared(), List.of(table));
    }
    // A misspelled column is told first, since it also hides the evidence for a header.
    table.schema().indexesOf(references);
    rule.check(table, inputs);
    new Glance(session.storage(), table).checkTops();
    table.notes().forEach(session::note);
    return table;
  }

  /** Each column that a scope names must be in at least one of the tables that it is for. */
  private static void check(ReadingOptions.Scope scope, List<Table> tables) {
    scope.references().stream()
        .filter(column -> tables.stream().allMatch(table -> table.schema().find(column).isEmpty()))
        .forEach(tables.get(0).schema()::indexOf);
    if (scope.header == TextOptions.Header.PRESENT) {
      HeaderRule.checkStated(tables);
    }
  }

  private Schema withNulls(Schema schema, int input) {
    Schema result = schema;
    for (ReadingOptions.Scope scope : options.scopesOf(input)) {
      for (NullOption option : scope.nulls) {
        result = option.applyTo(result);
      }
    }
    return result;
  }

  private Table filtered(Table table, int input, int inputOfTable) throws IOException {
    Table filtered = table;
    for (ReadingOptions.Scope scope : options.scopesOf(input)) {
      for (Condition condition : scope.conditions) {
        if (table.schema().find(condition.column().column()).isPresent()) {
          filtered = filtered.where(inputOfTable, filter(table, condition));
        }
      }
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

  private Filter filter(Table table, Condition condition) throws IOException {
    RowKey key = RowKey.of(table.schema(), List.of(condition.column()));
    if (condition.needsSpelling()) {
      key = new Spellings(session.storage(), table, session::note).adopt(key);
    }
    return new Filter(key, condition);
  }

  private void noteTotals(Table table) throws IOException {
    new Glance(session.storage(), table).totalsRows().forEach(session::note);
  }
}
