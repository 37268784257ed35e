package dev.joist.format;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ValueText;

/** Spark's CSV, which has ISO times, and no bytes or nested values that Spark reads back. */
final class SparkSpelling extends ValueSpelling {
  SparkSpelling() {
    super("Spark");
  }

  @Override
  public boolean holds(ColumnType type) {
    return type != Plain.BYTES && !ColumnType.isNested(type);
  }

  @Override
  public boolean keepsOrder(ColumnType type) {
    return true;
  }

  @Override
  public void write(ColumnType type, Slice value, ByteSink out) {
    requireMicros(type, value);
    ValueText.write(type, value, out);
  }

  @Override
  public void parse(ColumnType type, Slice text, ByteSink out) {
    boolean infinite = ColumnType.isFloating(type) && text.toString().endsWith("Inf");
    parsePlain(type, infinite ? Slice.of(text + "inity") : text, out);
  }
}
