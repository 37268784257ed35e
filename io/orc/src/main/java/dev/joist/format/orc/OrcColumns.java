package dev.joist.format.orc;

import dev.joist.core.batch.Batch;
import dev.joist.core.batch.BytesVector;
import dev.joist.core.batch.DictionaryVector;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Makes batches of the library's batch. A column that is not needed is null. */
final class OrcColumns {
  private final Vector[] vectors;
  private final VectorColumns columns;
  private final @Nullable OrcColumn[] flat;
  private final List<Converted> converted = new ArrayList<>();
  private final int maxRows;
  private final ByteSink fields = new ByteSink();
  private final Packed.Fields cursor = new Packed.Fields();

  private record Converted(VectorReader reader, BytesVector values) {}

  OrcColumns(List<TypeDescription> types, VectorizedRowBatch source, BitSet needed) {
    vectors = new Vector[types.size()];
    columns = new VectorColumns(vectors);
    flat = new OrcColumn[vectors.length];
    maxRows = Batch.maxRows(needed.cardinality());
    Arrays.fill(vectors, DictionaryVector.constant(ColumnType.Plain.STRING, null));
    for (int column : needed.get(0, vectors.length).stream().toArray()) {
      ColumnType type = OrcTypes.of(types.get(column));
      flat[column] = OrcColumn.of(type, source.cols[column]);
      if (flat[column] == null) {
        BytesVector values = new BytesVector(type);
        converted.add(
            new Converted(VectorReader.of(types.get(column), source.cols[column]), values));
        vectors[column] = values;
      }
    }
  }

  int width() {
    return vectors.length;
  }

  /** Fills a batch with as many of the library's rows between two places as it has room for. */
  void load(int from, int to, Batch batch) throws IOException {
    int count = convert(from, Math.min(maxRows, to - from));
    for (int column = 0; column < flat.length; column++) {
      OrcColumn source = flat[column];
      if (source != null) {
        vectors[column] = source.load(from, count);
      }
    }
    batch.reset(count, columns.clear());
  }

  private int convert(int from, int most) throws IOException {
    if (converted.isEmpty()) {
      return most;
    }
    converted.forEach(column -> column.values().reset(most));
    int row = 0;
    for (long bytes = 0; row < most && bytes < Batch.MAX_BYTES; row++) {
      fields.clear();
      for (Converted column : converted) {
        column.reader().read(from + row, fields);
      }
      bytes += fields.size();
      cursor.reset(fields.slice());
      for (Converted column : converted) {
        Slice value = cursor.next();
        if (value == null) {
          column.values().setNull(row);
        } else {
          column.values().set(row, value);
        }
      }
    }
    return row;
  }
}
