package dev.joist.plan.operator.rows;

import static java.util.stream.Collectors.toSet;

import dev.joist.UsageException;
import dev.joist.core.expression.Expression;
import dev.joist.format.managed.ManagedFile;
import dev.joist.options.Input;
import dev.joist.options.ReadOptions;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.plan.physical.InputSet;
import dev.joist.plan.physical.Inputs;
import dev.joist.plan.physical.ScanOrigin;
import dev.joist.plan.physical.Source;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.files.FolderColumns;
import dev.joist.source.files.FolderCondition;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.Evaluate;
import dev.joist.source.step.KeepRows;
import dev.joist.source.step.Rearrange;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Some inputs of a call, read as one table.
 *
 * @param numbers their places in the set, from 0
 */
public record Read(InputSet set, List<Integer> numbers) implements Plan.Leaf {
  private List<Input> own() {
    return numbers.stream().map(set.inputs()::get).toList();
  }

  @Override
  public List<String> paths() {
    return own().stream().map(Input::path).toList();
  }

  /** Whether it takes one input as it is, with no option of any kind. */
  public boolean isPlain() {
    Input input = own().get(0);
    ReadOptions options = input.options().over(set.shared());
    return numbers.size() == 1
        && input.additions().isEmpty()
        && input.filters().isEmpty()
        && options.stated().isEmpty()
        && options.conditions().isEmpty()
        && options.nulls().isEmpty()
        && options.types().isEmpty();
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Inputs opener = binder.planning().inputs();
    List<String> references = binder.references(this);
    List<FolderCondition> later = binder.pruning(this);
    List<Input> inputs = own();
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
        opener.open(
            set,
            numbers,
            Stream.concat(references.stream(), used.flatMap(each -> each.columns().stream()))
                .filter(name -> additions.stream().noneMatch(column -> Add.gives(column, name)))
                .toList(),
            input ->
                Stream.concat(
                        input.filters().stream()
                            .map(Expression::parse)
                            .flatMap(filter -> FolderCondition.allOf(filter).stream()),
                        later.stream())
                    .filter(condition -> added.stream().noneMatch(condition::uses))
                    .toList());
    for (int input = 0; input < inputs.size(); input++) {
      BitSet computed = new BitSet();
      int shared = table.schema().columns().size();
      for (String addition : inputs.get(input).additions()) {
        for (Add.Part part : Add.parts(table.schema(), Expression.Named.parse(addition))) {
          computed.set(part.step().computes());
          table = add(table, input, part, shared);
        }
      }
      for (String filter : inputs.get(input).filters()) {
        table = table.where(input, KeepRows.of(table.schema(), Expression.parse(filter)));
      }
      if (!computed.isEmpty()) {
        table = table.where(input, Evaluate.of(computed));
      }
    }
    return Scan.of(
        new ScanOrigin(this, Source.Kind.INPUT, null, pruningColumns(table)), table, RowKey.NONE);
  }

  /** The columns by which files may have been left out. A managed table has bounds for all. */
  private static List<String> pruningColumns(FileTable table) {
    return table.files().stream().anyMatch(file -> file.data() instanceof ManagedFile)
        ? table.schema().names()
        : List.copyOf(FolderColumns.namesIn(table));
  }

  /**
   * Among several inputs, a column that they have keeps its type, and a new one is null in the
   * others.
   *
   * @param shared how many columns the other inputs have
   */
  private FileTable add(FileTable table, int input, Add.Part part, int shared) {
    Schema schema = table.schema();
    if (numbers.size() == 1) {
      return table.through(part.step(), part.after());
    }
    if (!(part.step() instanceof ComputeColumn own)) {
      if (part.step().computes() < shared) {
        throw new UsageException(
            "the inputs are one table, so column '%s' cannot be a list in only some; unnest it for all of them, or into a new column, as in tag = unnest(tags)"
                .formatted(schema.names().get(part.step().computes())));
      }
      return table.where(input, part.step()).withSchema(part.after());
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
