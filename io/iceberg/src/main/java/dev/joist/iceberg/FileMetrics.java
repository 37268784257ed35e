package dev.joist.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.joist.format.TableFiles;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.MetricsUtil;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest says of a file, from its footer. Readers skip files by it, and answer {@code min}
 * and {@code max} from it, so a bound that may not be exact is left out.
 */
final class FileMetrics {
  private static final int LONG_DIGITS = 18;

  private final Map<Integer, Long> sizes = new HashMap<>();
  private final Map<Integer, Long> entries = new HashMap<>();
  private final Map<Integer, Long> nulls = new HashMap<>();
  private final Map<Integer, Long> nans = new HashMap<>();
  private final Map<Integer, ByteBuffer> lower = new HashMap<>();
  private final Map<Integer, ByteBuffer> upper = new HashMap<>();

  private FileMetrics() {}

  static Metrics of(TableFiles.Measures file, Schema schema, MetricsConfig config) {
    FileMetrics metrics = new FileMetrics();
    file.chunks().stream()
        .collect(groupingBy(TableFiles.Chunk::id))
        .forEach(
            (id, chunks) ->
                metrics.add(
                    id, schema.findType(id), MetricsUtil.metricsMode(schema, config, id), chunks));
    return new Metrics(
        file.rows(),
        metrics.sizes,
        metrics.entries,
        metrics.nulls,
        metrics.nans,
        metrics.lower,
        metrics.upper);
  }

  private void add(
      int id, Type type, MetricsModes.MetricsMode mode, List<TableFiles.Chunk> chunks) {
    if (mode instanceof MetricsModes.None) {
      return;
    }
    sizes.put(id, chunks.stream().mapToLong(TableFiles.Chunk::bytes).sum());
    if (chunks.get(0).repeated()) {
      return;
    }
    entries.put(id, chunks.stream().mapToLong(TableFiles.Chunk::entries).sum());
    nulls.put(id, chunks.stream().mapToLong(TableFiles.Chunk::nulls).sum());
    List<TableFiles.Chunk> filled =
        chunks.stream().filter(chunk -> chunk.entries() > chunk.nulls()).toList();
    if (filled.stream().anyMatch(chunk -> chunk.least() == null)) {
      return;
    }
    if (type.typeId() == Type.TypeID.FLOAT || type.typeId() == Type.TypeID.DOUBLE) {
      nans.put(id, 0L);
    }
    // Iceberg's own libraries disagree about the order of UUIDs.
    if (!filled.isEmpty()
        && !(mode instanceof MetricsModes.Counts)
        && type.typeId() != Type.TypeID.UUID) {
      int length = mode instanceof MetricsModes.Truncate cut ? cut.length() : Integer.MAX_VALUE;
      Comparator<Object> order = Comparators.forType(type.asPrimitiveType());
      Object least = filled.stream().map(each -> value(type, each.least())).min(order).get();
      Object most = filled.stream().map(each -> value(type, each.most())).max(order).get();
      put(lower, id, type, cutDown(type, least, length));
      put(upper, id, type, cutUp(type, most, length));
    }
  }

  /** Parquet's plain form is Iceberg's, except for a decimal that is stored as an integer. */
  private static Object value(Type type, @Nullable ByteBuffer plain) {
    ByteBuffer bytes = requireNonNull(plain).duplicate().order(ByteOrder.LITTLE_ENDIAN);
    if (type instanceof Types.DecimalType decimal && decimal.precision() <= LONG_DIGITS) {
      return BigDecimal.valueOf(
          bytes.remaining() == Integer.BYTES ? bytes.getInt() : bytes.getLong(), decimal.scale());
    }
    return Conversions.fromByteBuffer(type, bytes);
  }

  private static Object cutDown(Type type, Object value, int length) {
    return switch (type.typeId()) {
      case STRING -> UnicodeUtil.truncateStringMin(value.toString(), length);
      case BINARY -> BinaryUtil.truncateBinaryMin((ByteBuffer) value, length);
      default -> value;
    };
  }

  private static @Nullable Object cutUp(Type type, Object value, int length) {
    return switch (type.typeId()) {
      case STRING -> UnicodeUtil.truncateStringMax(value.toString(), length);
      case BINARY -> BinaryUtil.truncateBinaryMax((ByteBuffer) value, length);
      default -> value;
    };
  }

  /** Parquet's bounds take in both zeros, whichever of them the file has. */
  private static void put(
      Map<Integer, ByteBuffer> bounds, int id, Type type, @Nullable Object value) {
    boolean isZero =
        (value instanceof Float || value instanceof Double) && ((Number) value).doubleValue() == 0;
    if (value != null && !isZero) {
      bounds.put(id, Conversions.toByteBuffer(type, value));
    }
  }
}
