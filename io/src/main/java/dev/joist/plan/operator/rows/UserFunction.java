package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNullElseGet;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.Columns;
import dev.joist.core.batch.RowColumns;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.core.row.Row;
import dev.joist.core.row.ValueText;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.schema.Column;
import dev.joist.schema.Schema;
import dev.joist.source.step.RowStep;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;

/**
 * A user's own function of each row, which it is given as a record of the columns that it reads.
 *
 * @param column the name of the column that it computes; null if it says which rows to keep
 * @param result the class of its values
 */
public record UserFunction<R>(
    Plan input,
    Class<R> type,
    SerializableFunction<R, ?> function,
    @Nullable String column,
    Class<?> result)
    implements Plan.Unary {
  public UserFunction {
    RecordType.of(type);
    mapping(result);
    try {
      SerializableUtils.serializeToByteArray(function);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "the function of %s cannot be sent to the workers (%s); let it use only serializable values"
              .formatted(type.getSimpleName(), e.getCause()),
          e);
    }
  }

  private static RecordType.Mapping mapping(Class<?> result) {
    return RecordType.mapping(result, "the function's result", List.of());
  }

  @Override
  public List<String> references(int input, List<String> later) {
    return Stream.concat(
            RecordColumns.references(type).stream(),
            later.stream()
                .filter(
                    name -> column == null || !Schema.normal(name).equals(Schema.normal(column))))
        .toList();
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node rows = binder.bind(input);
    Schema schema = rows.schema();
    Call<R> call = new Call<>(RecordColumns.of(type, schema), function);
    String of = "a function of " + type.getSimpleName();
    if (column == null) {
      return rows.through(new Keeping(call), schema, "Filter by " + of);
    }
    List<Column> columns = new ArrayList<>(schema.columns());
    Column computed = Column.of(column, BeamTypes.typeOf(mapping(result).field()));
    int place = schema.names().stream().map(Schema::normal).toList().indexOf(Schema.normal(column));
    if (place < 0) {
      place = columns.size();
      columns.add(computed);
    } else {
      columns.set(place, computed.named(columns.get(place).name()));
    }
    return rows.through(
        new Computing(call, place, result),
        schema.derive(columns),
        "Compute " + column + " by " + of);
  }

  private record Call<R>(RecordColumns<R> columns, SerializableFunction<R, ?> function)
      implements Serializable {
    /** The function on rows, for one thread. A row for which it throws is a bad row. */
    Function<Row, @Nullable Object> start() {
      Function<Row, R> records = columns.reader();
      SerializableFunction<R, ?> own = SerializableUtils.clone(function);
      return row -> {
        R record = records.apply(row);
        try {
          return own.apply(record);
        } catch (RuntimeException e) {
          throw new BadDataException(
              "the function threw %s for %s"
                  .formatted(e, Slice.of(String.valueOf(record)).quoted()),
              e);
        }
      };
    }
  }

  private record Keeping(Call<?> call) implements RowStep {
    @Override
    public BitSet needs(BitSet required) {
      return call.columns().and(required);
    }

    @Override
    public boolean filters() {
      return true;
    }

    @Override
    public Worker start() {
      Function<Row, @Nullable Object> test = call.start();
      return batch -> batch.retain(row -> Objects.equals(test.apply(batch.row(row)), true));
    }
  }

  private record Computing(Call<?> call, int place, Class<?> result) implements RowStep {
    /**
     * A larger value is computed again at each use, so that a batch of them cannot fill the heap.
     */
    private static final int KEPT_BYTES = 8 << 10;

    @Override
    public BitSet needs(BitSet required) {
      BitSet others = (BitSet) required.clone();
      others.clear(place);
      return required.get(place) ? call.columns().and(others) : others;
    }

    @Override
    public int computes() {
      return place;
    }

    @Override
    public int sourceOf(int column) {
      return column == place ? -1 : column;
    }

    @Override
    public Worker start() {
      return new View();
    }

    /** A row's value is found when it is first asked for, and kept until the next batch. */
    private final class View extends RowColumns implements Worker, Row {
      private final Function<Row, @Nullable Object> function = call.start();
      private final RecordType.Mapping mapping = mapping(result);
      private final ColumnType type = BeamTypes.typeOf(mapping.field());
      private final ByteSink packed = new ByteSink();
      private final Packed.Fields fields = new Packed.Fields();
      private final ByteSink text = new ByteSink();
      private Columns inputs = new VectorColumns();
      private @Nullable Slice[] known = new Slice[0];
      private int shown;

      @Override
      public void apply(Batch batch) {
        inputs = batch.columns();
        known = new Slice[batch.size()];
        batch.setColumns(this);
      }

      @Override
      public Vector column(int column) {
        return column == place ? super.column(column) : inputs.column(column);
      }

      @Override
      public Row row(int row) {
        shown = row;
        return this;
      }

      private @Nullable Slice computed() {
        Slice field = known[shown];
        if (field == null) {
          packed.clear();
          BeamValues.field(
              mapping.field(), mapping.write(function.apply(inputs.row(shown))), packed);
          field = packed.size() > KEPT_BYTES ? packed.slice() : Slice.of(packed.slice().toArray());
          known[shown] = packed.size() > KEPT_BYTES ? null : field;
        }
        return fields.reset(field).next();
      }

      @Override
      public boolean isAbsent(int column) {
        return column != place && inputs.row(shown).isAbsent(column);
      }

      @Override
      public boolean isNull(int column) {
        return column == place ? computed() == null : inputs.row(shown).isNull(column);
      }

      @Override
      public Slice value(int column) {
        return column == place
            ? requireNonNullElseGet(computed(), Slice::new)
            : inputs.row(shown).value(column);
      }

      @Override
      public Slice text(int column) {
        if (column != place) {
          return inputs.row(shown).text(column);
        }
        Slice value = computed();
        text.clear();
        if (value != null) {
          ValueText.write(type, value, text);
        }
        return text.slice();
      }
    }
  }
}
