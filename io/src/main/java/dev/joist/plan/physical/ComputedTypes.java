package dev.joist.plan.physical;

import dev.joist.core.row.ColumnType;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.StatedType;
import dev.joist.options.ReadOptions;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.Retype;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The items of {@code --types} that name no column of an input, and so may name a computed one. */
final class ComputedTypes {
  /** For each, a table that lacks its column. */
  private final Map<StatedType, Schema> unmatched = new LinkedHashMap<>();

  /** Those for JSON, where a stated field is a column whether or not any row has it. */
  private final Set<StatedType> perhapsComputed = new LinkedHashSet<>();

  /** Notes the types that some options state for some tables. */
  void expect(ReadOptions options, List<FileTable> tables) {
    for (StatedType stated : StatedType.of(options)) {
      if (!anyHas(tables, stated)) {
        unmatched.put(stated, tables.get(0).schema());
      }
    }
  }

  /** Notes the types that are stated for a table, apart from the columns that later steps read. */
  void expectUnread(ReadOptions options, Schema table, List<String> read) {
    if (Formats.of(table).has(Format.Trait.SPARSE)) {
      List<String> names = read.stream().map(Schema::normal).toList();
      StatedType.of(options).stream()
          .filter(stated -> !names.contains(Schema.normal(stated.column())))
          .forEach(perhapsComputed::add);
    }
  }

  /** A plan's result with those types. A name that is not among its computed columns is refused. */
  Node applyTo(Node rows, List<FileTable> inputs) {
    Schema result = rows.schema();
    Map<Integer, ColumnType> types = new HashMap<>();
    unmatched.forEach(
        (stated, input) -> {
          boolean isComputed = result.find(stated.column()).isPresent() && !anyHas(inputs, stated);
          // The input lacks the column, and words the refusal.
          types.put((isComputed ? result : input).indexOf(stated.column()), stated.type());
        });
    for (StatedType stated : perhapsComputed) {
      result.find(stated.column()).stream()
          .filter(place -> result.columns().get(place).type() == ColumnType.Plain.NUMBER)
          .forEach(place -> types.put(place, stated.type()));
    }
    if (types.isEmpty()) {
      return rows;
    }
    Retype step = Retype.of(result, types);
    return rows.through(step, step.result(), "Cast to the stated types");
  }

  private static boolean anyHas(List<FileTable> tables, StatedType stated) {
    return tables.stream().anyMatch(table -> table.schema().find(stated.column()).isPresent());
  }
}
