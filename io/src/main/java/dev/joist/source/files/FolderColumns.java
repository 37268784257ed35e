package dev.joist.source.files;

import static java.util.stream.Collectors.toSet;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueText;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Needs;
import dev.joist.format.manifest.FolderName;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import dev.joist.schema.ValueCaster;
import dev.joist.source.read.FileTable;
import dev.joist.source.step.RowStep;
import dev.joist.source.step.RowView;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives the rows of a file the values of the partition folders that it is in.
 *
 * @param width how many columns the file has by itself
 */
public record FolderColumns(int width, List<Constant> constants) implements RowStep {
  /** The names of the columns that folders give to any of a table's files. */
  public static Set<String> namesIn(FileTable table) {
    return table.files().stream()
        .flatMap(file -> file.steps().stream())
        .flatMap(
            step ->
                step instanceof FolderColumns folders ? folders.constants.stream() : Stream.empty())
        .map(constant -> constant.column().name())
        .collect(toSet());
  }

  /**
   * One folder's value.
   *
   * @param place below the width if the file has the column too, and must then agree
   * @param text empty for null
   * @param mayLack whether a row of the file may leave the column out
   */
  record Constant(int place, Column column, String text, boolean mayLack) implements Serializable {
    /** In the form of the column's type. */
    Slice value() {
      if (text.isEmpty()) {
        return new Slice();
      }
      Slice value =
          new ValueCaster(Column.of(column.name()), column.type()).tryCast(Slice.of(text));
      if (value == null) {
        throw new BadDataException(
            "its folder gives '%s' the value %s, which does not fit the column's type %s; rename the folder, or move it away"
                .formatted(column.name(), Slice.of(text).quoted(), column.type()));
      }
      return value;
    }
  }

  /** The step for a file, whose own columns come first in the {@code widened} schema. */
  static FolderColumns of(Schema file, Schema widened, List<FolderName> folders) {
    boolean sparse = Formats.of(file).has(Format.Trait.SPARSE);
    List<Constant> constants = new ArrayList<>();
    for (FolderName folder : folders) {
      int place = placeOf(folder.column(), widened.columns());
      constants.add(new Constant(place, widened.columns().get(place), folder.value(), sparse));
    }
    return new FolderColumns(file.columns().size(), constants);
  }

  /** The schema of a file with the columns of its folders that it lacks, after its own. */
  static Schema widened(Schema file, List<Column> folders) {
    List<Column> columns = new ArrayList<>(file.columns());
    for (Column folder : folders) {
      if (placeOf(folder.name(), columns) < 0) {
        columns.add(folder);
      }
    }
    return file.derive(columns);
  }

  /** By the exact name, or else by the name in any letter case, as Hive has it; otherwise -1. */
  static int placeOf(String name, List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    return names.contains(name)
        ? names.indexOf(name)
        : names.stream().map(Schema::normal).toList().indexOf(Schema.normal(name));
  }

  /** A row that has only the values of some folders. */
  static Row row(Schema folders, List<String> values) {
    return new FolderColumns(
        0,
        IntStream.range(0, values.size())
            .mapToObj(i -> new Constant(i, folders.columns().get(i), values.get(i), false))
            .toList())
    .new View();
  }

  @Override
  public BitSet needs(BitSet required) {
    BitSet needed = (BitSet) required.clone();
    constants.forEach(constant -> needed.set(constant.place()));
    return needed.get(0, width);
  }

  @Override
  public int sourceOf(int column) {
    return constants.stream().anyMatch(constant -> constant.place() == column) ? -1 : column;
  }

  @Override
  public boolean rulesOut(Needs.Bound bound) {
    return constants.stream()
        .filter(constant -> constant.place() == bound.column() && !constant.text().isEmpty())
        .anyMatch(constant -> !bound.mayHold(constant.value(), constant.value()));
  }

  @Override
  public Worker start() {
    return new View();
  }

  private final class View extends RowView {
    private final Constant[] shared =
        constants.stream().filter(constant -> constant.place() < width).toArray(Constant[]::new);
    private final Missing[] missing =
        Stream.of(shared)
            .map(constant -> constant.column().missingAt(constant.place()))
            .toArray(Missing[]::new);

    /** Null at the places of the file's own columns. */
    private final byte[][] values = new byte[width + constants.size()][];

    private final byte[][] texts = new byte[values.length][];
    private final Slice view = new Slice();

    View() {
      for (Constant constant : constants) {
        if (constant.place() < width && constant.text().isEmpty()) {
          // The folder cannot tell null from the empty string, and the file can.
          continue;
        }
        Slice value = constant.value();
        ByteSink text = new ByteSink();
        if (!constant.text().isEmpty()) {
          ValueText.write(constant.column().type(), value, text);
        }
        values[constant.place()] = value.toArray();
        texts[constant.place()] = text.toArray();
      }
    }

    @Override
    public void apply(Batch batch) {
      if (shared.length > 0) {
        batch.retain(number -> check(batch.row(number)));
      }
      super.apply(batch);
    }

    @Override
    protected int sourceOf(int column) {
      return values[column] == null ? column : -1;
    }

    private boolean check(Row next) {
      for (int i = 0; i < shared.length; i++) {
        if (!agrees(next, shared[i], missing[i])) {
          throw new BadDataException(
              "column '%s' holds %s, but its folder says %s; mend the row, or move it to the right folder"
                  .formatted(
                      shared[i].column().name(),
                      next.text(shared[i].place()).quoted(),
                      Slice.of(shared[i].text()).quoted()));
        }
      }
      return true;
    }

    private boolean agrees(Row next, Constant constant, Missing isMissing) {
      int place = constant.place();
      if (next.isNull(place)) {
        return constant.mayLack() || constant.text().isEmpty();
      }
      return constant.text().isEmpty()
          ? next.value(place).length() == 0 || isMissing.test(next)
          : next.value(place).contentEquals(values[place]);
    }

    @Override
    public boolean isAbsent(int column) {
      return values[column] == null && input().isAbsent(column);
    }

    @Override
    public boolean isNull(int column) {
      return values[column] == null ? input().isNull(column) : texts[column].length == 0;
    }

    @Override
    public Slice value(int column) {
      byte[] value = values[column];
      return value == null ? input().value(column) : view.set(value, 0, value.length);
    }

    @Override
    public Slice text(int column) {
      return values[column] == null
          ? input().text(column)
          : view.set(texts[column], 0, texts[column].length);
    }
  }
}
