package dev.joist.planner;

import dev.joist.commit.FolderOutput;
import dev.joist.commit.Staging;
import dev.joist.format.Format;
import dev.joist.format.Layout;
import dev.joist.manifest.FolderManifest;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.Optional;

/**
 * Gives the last stage of some rows the row steps after it and an output, where it can take them.
 */
public final class Planner {
  private Planner() {}

  /** The job that writes rows in a format. Planning it may take earlier jobs. */
  public static Job job(Planning planning, Relation rows, Wanted wanted) throws IOException {
    return lastJob(planning, typed(planning, rows, wanted), wanted);
  }

  private static Mapped typed(Planning planning, Relation rows, Wanted wanted) throws IOException {
    return wanted.format().has(Format.Trait.TYPED)
        ? OutputTypes.given(planning, Mapped.of(rows), wanted.format())
        : Mapped.of(rows);
  }

  /** The job that writes rows into partition folders, which the summary calls {@code name}. */
  public static Planned folders(
      Planning planning, Relation rows, Wanted asked, Staging staging, String name)
      throws IOException {
    planning.mergedBy(Mapped.of(rows));
    Mapped all = Mapped.of(Members.of(rows, asked.folders()).rows());
    Optional<ExistingTable> table =
        staging.replacesFolders()
            ? ExistingTable.at(planning, staging.target(), asked)
            : Optional.empty();
    Wanted wanted = table.map(old -> old.fit(asked, all.schema())).orElse(asked);
    Mapped typed =
        typed(
            planning,
            table.map(old -> old.fit(all, asked.options().newColumns())).orElse(all),
            wanted);
    Job job = lastJob(planning, typed, wanted);
    Layout layout = job.format().layout();
    FolderManifest manifest =
        table.isPresent()
            ? table.get().after(staging.job(), typed.schema(), layout)
            : new FolderManifest(
                staging.job(), FolderPlan.of(wanted, typed.tail()).folders().columns(), layout);
    return Planned.of(job, new FolderOutput(staging, job.format(), manifest), name);
  }

  private static Job lastJob(Planning planning, Mapped mapped, Wanted wanted) throws IOException {
    Sink sink = new Sink(mapped.tail(), wanted);
    Stage stage =
        mapped.input() instanceof Stage last && last.suits(sink)
            ? last
            : new CopyStage(planning, mapped.input());
    return stage.job(sink);
  }

  /** The job that loads rows into a store, which sorts them by itself. */
  public static Planned load(Planning planning, Relation rows, Store.Load load) throws IOException {
    Mapped mapped = Mapped.of(rows);
    Relation last = mapped.input();
    Relation input = last instanceof Stage stage ? stage.arranged().orElse(last) : last;
    return load.plan(
        planning,
        new Mapped(input, mapped.tail()),
        mapped.tail().keeps(last.key()) ? last.key() : RowKey.NONE);
  }
}
