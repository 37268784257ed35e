package dev.joist.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.RowEncoder;
import dev.joist.core.row.ValueKeys;
import dev.joist.format.Dialect;
import dev.joist.format.Layout;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.Splicing;
import dev.joist.format.StoredKey;
import dev.joist.format.packed.PackedRows;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a job's rows become Parquet. A payload is the packed row, so nothing is encoded before the
 * end.
 */
record ParquetPlan(Codec codec, Projection projection, FileSchema schema, Map<String, String> notes)
    implements OutputPlan {
  static OutputPlan of(Codec codec, Schema source, Projection projection) {
    PageCodecs.stored(codec);
    if (projection.columns().isEmpty()) {
      throw new UsageException("the rows have no columns, and a Parquet file needs at least one");
    }
    try {
      FileSchema schema = ParquetSchemas.of(projection.columns());
      return new ParquetPlan(
          codec, projection, schema, ColumnNotes.entries(source, projection.columns(), schema));
    } catch (UnreadableParquet e) {
      throw new UsageException("the rows cannot be written as Parquet: " + e.getMessage());
    }
  }

  @Override
  public Optional<Splicing> splicing() {
    return Optional.of(PackedRows.INSTANCE);
  }

  @Override
  public RowFormat rows(RowKey key, Partitioning partitioning) {
    List<Column> given = projection.columns();
    List<Column> written =
        IntStream.range(0, given.size())
            .mapToObj(i -> Column.of(given.get(i).name(), schema.nodes().get(i).type()))
            .toList();
    Layout layout =
        StoredKey.of(key, partitioning, projection.sources(), written)
            .layout(ParquetFormat.INSTANCE, Dialect.CSV, codec, false, true, written);
    List<ParquetWriters.Sorted> order = partitioning == Partitioning.NONE ? List.of() : order(key);

    return new RowFormat(
        layout, new ParquetWriters(given, codec, order, notes, List.of()), encoders(projection));
  }

  private static RowEncoder.Factory encoders(Projection projection) {
    return () -> CheckingEncoder.of(projection);
  }

  /**
   * The leading columns of the key whose order is the one that Parquet gives their written type.
   */
  private List<ParquetWriters.Sorted> order(RowKey key) {
    List<ParquetWriters.Sorted> order = new ArrayList<>();
    for (RowKey.Field field : key.writable() == null ? key.fields() : List.<RowKey.Field>of()) {
      int column = projection.sources().indexOf(field.index());
      if (column < 0 || !hasOwnOrder(schema.nodes().get(column), field.type())) {
        break;
      }
      order.add(
          new ParquetWriters.Sorted(
              schema.nodes().get(column).first().ordinal(), field.descending()));
    }
    return order;
  }

  /** Parquet does not say where NaN goes, nor how INT96 is ordered. */
  private static boolean hasOwnOrder(SchemaNode node, @Nullable KeyParser parser) {
    Representation representation = node.first().representation();
    if (parser == null
        || !node.isLeaf()
        || representation.floatBytes() > 0
        || representation == Representation.INT_96
        || representation == Representation.OPAQUE) {
      return false;
    }
    KeyParser own =
        representation == Representation.TEXT
            ? ValueParser.TEXT
            : requireNonNull(ValueKeys.parserOf(node.type()));
    return parser.word().equals(own.word())
        || (parser == ValueParser.NUMBER && own == ValueParser.INT);
  }
}
