package dev.joist.pipeline;

import dev.joist.command.Jobs;
import dev.joist.command.Summary;
import dev.joist.runner.Counters;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyEncoder;
import dev.joist.schema.RowKey;
import dev.joist.table.Spellings;
import dev.joist.table.Table;
import java.io.IOException;
import java.util.List;

/** The keys that a table is ordered by, and what the user should hear about their values. */
final class Ordering {
  private final Jobs jobs;
  private final Table table;
  private final Spellings spellings;

  Ordering(Jobs jobs, Table table) {
    this.jobs = jobs;
    this.table = table;
    this.spellings = new Spellings(jobs.storage(), table, jobs.session()::note);
  }

  RowKey key(List<KeyColumn> columns) throws IOException {
    return spellings.adopt(RowKey.of(table.schema(), columns));
  }

  /** Says so if a column that looked like plain numbers turned out to hold other values too. */
  void report(Counters counters) {
    spellings
        .plainNumbers()
        .forEach(
            (index, name) -> {
              long texts = counters.get(KeyEncoder.texts(index));
              if (texts > 0) {
                jobs.session()
                    .note(
                        "column '%s' has %s among its numbers that went after them, as text; %s:number would show the first"
                            .formatted(name, Summary.count(texts, "other value"), name));
              }
            });
  }
}
