package dev.joist.source.files;

import dev.joist.JoistException;
import dev.joist.core.block.Tally;
import dev.joist.core.row.ColumnType;
import dev.joist.format.StatedType;
import dev.joist.schema.Schema;
import dev.joist.source.infer.Attempts;
import dev.joist.source.infer.Guesses;
import dev.joist.source.step.Retype;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.SingleRowSteps;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the partition folders that can have no row for some conditions. It runs the job's own steps
 * on one made-up row for each folder, and keeps all folders if a step fails, so that the job gives
 * the rows or the error that it would have given anyway.
 *
 * @param schema the folders' columns
 * @param stated the types that the call gives them
 */
record FolderPruning(Storage storage, Schema schema, List<StatedType> stated) {
  /** Each folder is its values, in the order of the columns. */
  List<List<String>> passing(List<List<String>> folders, List<FolderCondition> conditions)
      throws IOException {
    Set<List<String>> left = new LinkedHashSet<>(folders);
    List<FolderCondition> applied = new ArrayList<>();
    for (FolderCondition condition : conditions) {
      if (condition.isDecidedBy(schema.names())) {
        tryOn(folders, condition)
            .ifPresent(
                passed -> {
                  left.retainAll(Set.copyOf(passed));
                  applied.add(condition);
                });
      }
    }
    // The job sees only these, and must still read their dates and numbers as all folders say.
    List<List<String>> kept = List.copyOf(left);
    for (FolderCondition condition : applied) {
      if (!tryOn(kept, condition).equals(Optional.of(kept))) {
        return folders;
      }
    }
    return kept;
  }

  /** Empty where there is an error. The job will meet it too, and can name the file. */
  private Optional<List<List<String>>> tryOn(List<List<String>> folders, FolderCondition condition)
      throws IOException {
    try {
      return Optional.of(passing(folders, condition));
    } catch (JoistException e) {
      return Optional.empty();
    }
  }

  private List<List<String>> passing(List<List<String>> folders, FolderCondition condition)
      throws IOException {
    Map<Integer, ColumnType> types = new HashMap<>();
    stated.forEach(
        each -> schema.find(each.column()).ifPresent(place -> types.put(place, each.type())));
    Retype retype = Retype.of(schema, types);
    Attempts attempts = new Attempts(storage);
    return attempts.untilRight(
        () -> {
          Guesses guesses = attempts.freshGuesses();
          RowStep step = condition.bind(retype.result(), guesses);
          return passing(folders, new SingleRowSteps(List.of(retype, step)), guesses);
        });
  }

  private List<List<String>> passing(
      List<List<String>> folders, SingleRowSteps condition, Guesses guesses) {
    List<List<String>> passed = new ArrayList<>();
    for (int i = 0; i < folders.size(); i++) {
      if (condition.apply(FolderColumns.row(schema, folders.get(i)), i) != null) {
        passed.add(folders.get(i));
      }
    }
    Tally tally = new Tally();
    condition.report(tally);
    guesses.checks().verify(tally);
    return passed;
  }
}
