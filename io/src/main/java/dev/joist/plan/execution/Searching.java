package dev.joist.plan.execution;

import dev.joist.core.block.Tally;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.lookup.Lookup;
import dev.joist.lookup.Rows;
import dev.joist.lookup.Searchable;
import dev.joist.options.Input;
import dev.joist.plan.physical.OutputSteps;
import dev.joist.plan.physical.Store;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.source.files.TableOpener;
import dev.joist.source.infer.Attempts;
import dev.joist.source.infer.Condition;
import dev.joist.source.infer.Guesses;
import dev.joist.source.read.BlockFile;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.SingleRowSteps;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Prints the rows that searches find and that pass their input's conditions. As in {@link
 * Printing}, a guess is checked before anything is printed: against the rows that are found.
 *
 * @param select null for all columns
 */
public record Searching(Printing printing, Input input, @Nullable String select) {
  /** One search. */
  private interface Search {
    Rows in(Searchable source) throws IOException;
  }

  /**
   * Prints every row of each key, and tells {@code absent} of each key that has none. Returns the
   * notes.
   */
  public List<String> get(List<String> keys, Consumer<String> absent) throws IOException {
    try (Searchable source = open()) {
      for (String key : keys) {
        source.expectKey(key);
      }
      return print(
          source,
          keys.stream().<Search>map(key -> table -> table.get(key)).toList(),
          number -> absent.accept(keys.get(number)));
    }
  }

  /** Prints the rows from one key up to another. Returns the notes. */
  public List<String> scan(@Nullable String from, @Nullable String to) throws IOException {
    try (Searchable source = open()) {
      source.expectRange(from, to, conditions().isEmpty() ? printing.limit() : Long.MAX_VALUE);
      return print(source, List.of(table -> table.scan(from, to)), number -> {});
    }
  }

  private Searchable open() throws IOException {
    return Store.reading(printing.workspace().storage(), input).search(printing.workspace(), input);
  }

  private List<Condition> conditions() {
    return input.options().conditions().stream().map(Condition::parse).toList();
  }

  private List<String> print(Searchable source, List<Search> searches, IntConsumer empty)
      throws IOException {
    source.expectColumns(
        KeyColumn.names(
            conditions().stream().map(Condition::column).toList(), Projection.references(select)));
    Attempts attempts = new Attempts(printing.workspace().storage());
    return attempts.untilRight(
        () -> {
          Guesses guesses = attempts.freshGuesses();
          FileTable table = tableOf(source);
          RowStep filter = guesses.filter(table, conditions());
          if (guesses.hasChecks()) {
            Tally tally = new Tally();
            for (Search search : searches) {
              pass(source, search, filter, Long.MAX_VALUE, tally, row -> {});
            }
            Optional<FileTable> more = guesses.missingEvidence(table, conditions(), tally);
            guesses
                .checks()
                .verify(more.isEmpty() ? tally : tally.addAll(printing.tally(more.get())));
          }
          RowPrinter printer =
              new RowPrinter(
                  printing.out(),
                  new OutputSteps(
                      List.of(), source.schema(), Projection.parse(source.schema(), select)),
                  printing.options());
          RowEncoder encoder = printer.encoders().create();
          for (int number = 0; number < searches.size(); number++) {
            if (pass(
                    source,
                    searches.get(number),
                    filter,
                    printing.limit(),
                    new Tally(),
                    row -> printer.print(encoder.encode(row)))
                == 0) {
              empty.accept(number);
            }
          }
          printer.flush();
          return guesses.notes();
        });
  }

  /** The rows to sample, if a condition needs to know how they are spelled. */
  private FileTable tableOf(Searchable source) throws IOException {
    boolean previewed =
        source instanceof Lookup && conditions().stream().anyMatch(Condition::needsSpelling);
    return previewed
        ? TableOpener.open(printing.workspace().storage(), List.of(input))
        : BlockFile.table(source.schema());
  }

  private interface RowUse {
    void accept(Row row) throws IOException;
  }

  /** Returns how many rows passed. */
  private static long pass(
      Searchable source, Search search, RowStep filter, long limit, Tally tally, RowUse use)
      throws IOException {
    SingleRowSteps worker = new SingleRowSteps(List.of(filter));
    long count = 0;
    try (Rows rows = search.in(source)) {
      for (long position = 0; count < limit && rows.next(); position++) {
        Row row = worker.apply(rows.row(), position);
        if (row != null) {
          use.accept(row);
          count++;
        }
      }
    }
    worker.report(tally);
    return count;
  }
}
