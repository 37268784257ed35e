package dev.joist.delta;

import dev.joist.BadDataException;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.format.managed.Constant;
import dev.joist.format.managed.ManagedTable;
import dev.joist.format.managed.TableField;
import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.internal.util.ColumnMapping.ColumnMappingMode;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.BinaryType;
import io.delta.kernel.types.BooleanType;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DateType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.DoubleType;
import io.delta.kernel.types.FloatType;
import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.LongType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StringType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.types.TimestampNTZType;
import io.delta.kernel.types.TimestampType;
import java.util.List;
import java.util.Map;

/** Delta's schema as Joist's, with the names or ids that its columns have in files. */
final class DeltaColumns {
  private static final int MICROS = 6;

  private static final Map<Class<? extends DataType>, ColumnType> SIMPLE =
      Map.ofEntries(
          Map.entry(BooleanType.class, Plain.BOOLEAN),
          Map.entry(ByteType.class, new ColumnType.Int(Byte.SIZE, true)),
          Map.entry(ShortType.class, new ColumnType.Int(Short.SIZE, true)),
          Map.entry(IntegerType.class, ColumnType.INT),
          Map.entry(LongType.class, ColumnType.LONG),
          Map.entry(FloatType.class, Plain.FLOAT),
          Map.entry(DoubleType.class, Plain.DOUBLE),
          Map.entry(DateType.class, Plain.DATE),
          Map.entry(TimestampType.class, new ColumnType.Timestamp(MICROS, true)),
          Map.entry(TimestampNTZType.class, new ColumnType.Timestamp(MICROS, false)),
          Map.entry(StringType.class, Plain.STRING),
          Map.entry(BinaryType.class, Plain.BYTES));

  private final String table;
  private final ColumnMappingMode mode;

  /** For fields that Delta gives no id. Its own count up from 1. */
  private int spareId = Integer.MAX_VALUE;

  private DeltaColumns(String table, ColumnMappingMode mode) {
    this.table = table;
    this.mode = mode;
  }

  /** The columns of a version, or an error if Joist does not have the type of one. */
  static ManagedTable of(String table, Snapshot snapshot) {
    ColumnMappingMode mode = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
    return new ManagedTable(
        table,
        Long.toString(snapshot.getVersion()),
        new DeltaColumns(table, mode).members(snapshot.getSchema()),
        mode == ColumnMappingMode.ID ? ManagedTable.Matching.BY_ID : ManagedTable.Matching.BY_NAME);
  }

  private List<TableField> members(StructType struct) {
    return struct.fields().stream().map(this::member).toList();
  }

  private TableField member(StructField field) {
    return field(
        mode == ColumnMappingMode.ID ? ColumnMapping.getColumnId(field) : spareId--,
        field.getName(),
        mode == ColumnMappingMode.NONE ? field.getName() : ColumnMapping.getPhysicalName(field),
        field.getDataType());
  }

  /** An element, a key or a value, which errors call by the name of its list or map. */
  private TableField part(String name, DataType type) {
    return field(spareId--, name, name, type);
  }

  private TableField field(int id, String name, String storedName, DataType type) {
    List<TableField> inner = List.of();
    ColumnType own = SIMPLE.get(type.getClass());
    if (type instanceof DecimalType decimal) {
      own = new ColumnType.Decimal(decimal.getPrecision(), decimal.getScale());
    } else if (type instanceof ArrayType list) {
      inner = List.of(part(name, list.getElementType()));
      own = new ColumnType.ListOf(inner.get(0).type());
    } else if (type instanceof MapType map) {
      inner = List.of(part(name, map.getKeyType()), part(name, map.getValueType()));
      own = new ColumnType.MapOf(inner.get(0).type(), inner.get(1).type());
    } else if (type instanceof StructType struct) {
      inner = members(struct);
      own =
          new ColumnType.Struct(
              inner.stream().map(TableField::name).toList(),
              inner.stream().map(TableField::type).toList());
    } else if (own == null) {
      throw new BadDataException(
          "%s: '%s' is of the type %s, which Joist does not read".formatted(table, name, type));
    }
    return new TableField(id, name, own, List.of(storedName), Constant.NULL, false, inner);
  }
}
