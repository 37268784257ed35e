package dev.joist.format.parquet;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Utf8Check;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Packs rows, and refuses those with a value that their column in Parquet cannot hold. The writer
 * would refuse them too, but it cannot tell which row of the input they were.
 */
final class CheckingEncoder implements RowEncoder {
  private final RowEncoder packer;
  private final int[] sources;
  private final List<Column> columns;
  private final int[] texts;
  private final int[] timestamps;

  private CheckingEncoder(Projection projection) {
    this.sources = projection.indexes();
    this.columns = projection.columns();
    this.packer = PackedRow.encoder(sources);
    this.texts = unproven(type -> type == Plain.STRING || type == Plain.UNTYPED);
    this.timestamps = unproven(type -> type instanceof ColumnType.Timestamp);
  }

  static RowEncoder of(Projection projection) {
    CheckingEncoder encoder = new CheckingEncoder(projection);
    return encoder.texts.length + encoder.timestamps.length == 0 ? encoder.packer : encoder;
  }

  /** The columns of some types that did not come from Parquet. */
  private int[] unproven(Predicate<ColumnType> types) {
    return IntStream.range(0, columns.size())
        .filter(
            i -> types.test(columns.get(i).type()) && !ParquetDeclarations.isOwn(columns.get(i)))
        .toArray();
  }

  @Override
  public int @Nullable [] checkedColumns() {
    return timestamps.length == 0 ? sources : null;
  }

  @Override
  public void check(Row row) {
    for (int column : texts) {
      if (!row.isNull(sources[column])) {
        Utf8Check.require(row.value(sources[column]));
      }
    }
  }

  @Override
  public Slice encode(Row row) {
    check(row);
    for (int column : timestamps) {
      if (!row.isNull(sources[column]) && !Packed.isLong(row.value(sources[column]))) {
        throw ValueEncoder.misfit(
            columns.get(column).name(), columns.get(column).type(), row.value(sources[column]));
      }
    }
    return packer.encode(row);
  }
}
