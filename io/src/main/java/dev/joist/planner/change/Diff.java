package dev.joist.planner.change;

import dev.joist.planner.ArrangingStage;
import dev.joist.planner.Members;
import dev.joist.planner.Plan;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.sort.Sort;
import dev.joist.schema.KeyColumn;
import java.io.IOException;
import java.util.List;

/**
 * A row for each key that differs between two versions of a table, in the order of the keys.
 *
 * @param ignored the columns that are not compared
 * @param withOld whether each compared column is followed by its older value
 */
public record Diff(
    Plan older, Plan newer, List<KeyColumn> key, List<String> ignored, boolean withOld)
    implements Plan {
  @Override
  public Relation bind(Planning planning, List<String> references) throws IOException {
    List<String> names = KeyColumn.names(key, List.of());
    List<String> wanted = KeyColumn.names(key, ignored);
    // A member of a struct stays as a column, since it says which row differs.
    Relation before = Members.of(older.bind(planning, wanted), names).rows();
    Relation after = Members.of(newer.bind(planning, wanted), names).rows();
    List<KeyColumn> named = ArrangingStage.orDefault(key, after.schema());
    DiffStage stage = new DiffStage(planning, List.of(before, after), named, this);
    // Buckets are compared where they lie, and only the changes are then sorted.
    return stage.isHashed()
        ? new Sort((same, unused) -> stage, stage.keyByNames()).bind(planning, references)
        : stage;
  }
}
