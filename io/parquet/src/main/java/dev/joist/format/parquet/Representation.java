package dev.joist.format.parquet;

/** How a stored value differs from the packed value of its column's type. */
enum Representation {
  /** Booleans, and all signed integers, whatever they count. */
  SIGNED,
  UNSIGNED_32,
  UNSIGNED_64,
  FLOAT,
  DOUBLE,
  /** Two bytes, which are read as a float. */
  FLOAT_16,
  /** UTF-8. */
  TEXT,
  BYTES,
  /** Bytes that stand for something with no order, such as an interval or a shape. */
  OPAQUE,
  /** A decimal's digits, as a big-endian integer. */
  BIG_DECIMAL,
  /** Sixteen bytes, which are read as their usual text. */
  UUID_BYTES,
  /** The nanosecond of the day in eight bytes, and the Julian day in four. */
  INT_96;

  /** The Julian day of 1970-01-01. */
  static final long JULIAN_EPOCH = 2_440_588;

  /** The length of a packed float or double; zero for all else. */
  int floatBytes() {
    return this == DOUBLE ? Double.BYTES : this == FLOAT || this == FLOAT_16 ? Float.BYTES : 0;
  }
}
