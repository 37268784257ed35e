package dev.joist.planner.rows;

import static java.util.stream.Collectors.toSet;

import dev.joist.core.expression.Expression;
import dev.joist.options.Input;
import dev.joist.planner.InputSet;
import dev.joist.planner.Plan;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.Stored;
import dev.joist.scan.FileTable;
import dev.joist.scan.FolderCondition;
import dev.joist.scan.KeepRows;
import dev.joist.scan.Rearrange;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Some inputs of a call, read as one table.
 *
 * @param numbers their places in the set, from 0
 * @param later the conditions that later steps will put to all its rows
 */
public record Scan(InputSet set, List<Integer> numbers, List<FolderCondition> later)
    implements Plan {
  public Scan(InputSet set, List<Integer> numbers) {
    this(set, numbers, List.of());
  }

  @Override
  public Plan prunedBy(List<FolderCondition> conditions) {
    return new Scan(set, numbers, Stream.concat(conditions.stream(), later.stream()).toList());
  }

  @Override
  public Relation bind(Planning planning, List<String> references) throws IOException {
    List<Input> inputs = numbers.stream().map(set.inputs()::get).toList();
    List<Expression.Named> additions =
        inputs.stream()
            .flatMap(input -> input.additions().stream())
            .map(Expression.Named::parse)
            .toList();
    Set<String> added =
        additions.stream().map(column -> Schema.normal(column.name())).collect(toSet());
    Stream<Expression> used =
        Stream.concat(
            additions.stream().map(Expression.Named::expression),
            inputs.stream().flatMap(input -> input.filters().stream()).map(Expression::parse));
    FileTable table =
        planning
            .inputs()
            .open(
                set,
                numbers,
                Stream.concat(references.stream(), used.flatMap(each -> each.columns().stream()))
                    .filter(name -> !added.contains(Schema.normal(name)))
                    .toList(),
                input ->
                    Stream.concat(
                            input.filters().stream()
                                .map(Expression::parse)
                                .flatMap(filter -> KeepRows.forFolders(filter).stream()),
                            later.stream())
                        .filter(condition -> added.stream().noneMatch(condition::uses))
                        .toList());
    for (int input = 0; input < inputs.size(); input++) {
      for (String addition : inputs.get(input).additions()) {
        table = add(table, input, Expression.Named.parse(addition));
      }
      for (String filter : inputs.get(input).filters()) {
        table = table.where(input, KeepRows.of(table.schema(), Expression.parse(filter)));
      }
    }
    return new Stored(planning, table);
  }

  /**
   * Among several inputs, a column that they have keeps its type, and a new one is null in the
   * others.
   */
  private FileTable add(FileTable table, int input, Expression.Named column) {
    Schema schema = table.schema();
    ComputeColumn own = ComputeColumn.of(schema, column);
    if (numbers.size() == 1) {
      return table.through(own, own.after(schema));
    }
    if (own.place() < schema.columns().size()) {
      Schema text = schema.derive(schema.columns());
      return new FileTable(text, table.files(), table.notes(), null)
          .where(
              input,
              new ComputeColumn(own.formula(), own.place(), text.columns().get(own.place())));
    }
    return table
        .through(Rearrange.spreading(schema.all(), own.place() + 1), own.after(schema))
        .where(input, own);
  }
}
