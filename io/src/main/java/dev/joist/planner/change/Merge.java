package dev.joist.planner.change;

import dev.joist.BadDataException;
import dev.joist.planner.Members;
import dev.joist.planner.MergedFolders;
import dev.joist.planner.Plan;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.Stored;
import dev.joist.scan.Rearrange;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** A table with changes applied, in the layout of that table. */
public record Merge(Plan base, List<Plan> changes, List<KeyColumn> key, MergeRules rules)
    implements Plan {
  @Override
  public Relation bind(Planning planning, List<String> references) throws IOException {
    List<String> compared = KeyColumn.names(key, KeyColumn.names(rules.order(), List.of()));
    Members members = Members.of(base.bind(planning, KeyColumn.names(key, references)), compared);
    if (Stored.isBlank(members.rows())) {
      throw new BadDataException(
          members.rows().schema().name()
              + " has no bytes, and so no columns for the result; give the base at least a header");
    }
    Optional<MergedFolders> inPlace = MergedFolders.of(planning, members.rows());
    List<Relation> logs = new ArrayList<>();
    for (Plan plan : changes) {
      Relation log = plan.bind(planning, KeyColumn.names(key, rules.controlColumns()));
      logs.add(Members.of(inPlace.map(folders -> folders.guard(log)).orElse(log), compared).rows());
    }
    List<Relation> inputs = new ArrayList<>(List.of(members.rows()));
    logs.forEach(log -> inputs.add(withDeletionColumns(log, logs)));
    MergeStage stage = new MergeStage(planning, inputs, key, rules);
    inPlace.ifPresent(folders -> planning.mergeInPlace(stage, folders));
    return members.hiddenIn(stage);
  }

  /** A column that tells deletions need be in only one of the logs. In the others it is absent. */
  private Relation withDeletionColumns(Relation log, List<Relation> logs) {
    Schema schema = log.schema();
    for (String name : rules.deletionColumns()) {
      for (Relation other : logs) {
        OptionalInt place = other.schema().find(name);
        if (schema.find(name).isEmpty() && place.isPresent() && !Stored.isBlank(other)) {
          Column column = other.schema().columns().get(place.getAsInt()).optional();
          schema =
              schema.derive(Stream.concat(schema.columns().stream(), Stream.of(column)).toList());
        }
      }
    }
    return schema.equals(log.schema())
        ? log
        : log.through(Rearrange.spreading(log.schema().all(), schema.columns().size()), schema);
  }
}
