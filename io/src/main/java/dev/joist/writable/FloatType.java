package dev.joist.writable;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.KeyReader;
import dev.joist.core.key.ValueParser;

/** FloatWritable and DoubleWritable. A float's key is that of the double with its exact value. */
enum FloatType implements WritableType {
  FLOAT,
  DOUBLE;

  @Override
  public String className() {
    return "org.apache.hadoop.io." + (this == FLOAT ? "FloatWritable" : "DoubleWritable");
  }

  @Override
  public boolean fits(Slice serialized) {
    return serialized.length() == (this == FLOAT ? Float.BYTES : Double.BYTES);
  }

  private double read(Slice serialized) {
    Malformed.check(this, serialized);
    return this == FLOAT
        ? Float.intBitsToFloat(Words.getInt(serialized.array(), serialized.start()))
        : Double.longBitsToDouble(Words.getLong(serialized.array(), serialized.start()));
  }

  private void write(double value, ByteSink out) {
    if (this == FLOAT) {
      out.writeInt(Float.floatToIntBits((float) value));
    } else {
      out.writeLong(Double.doubleToLongBits(value));
    }
  }

  @Override
  public void toText(Slice serialized, ByteSink out) {
    double value = read(serialized);
    out.write(Slice.of(this == FLOAT ? Float.toString((float) value) : Double.toString(value)));
  }

  @Override
  public boolean fromText(Slice text, ByteSink out) {
    String spelling = text.toString();
    double value;
    try {
      value = this == FLOAT ? Float.parseFloat(spelling) : Double.parseDouble(spelling);
    } catch (NumberFormatException e) {
      return false;
    }
    if (Double.isInfinite(value) && !spelling.contains("Infinity")) {
      return false;
    }
    write(value, out);
    return true;
  }

  @Override
  public void toKey(Slice serialized, ByteSink out) {
    KeyEncoding.signedFloat64(read(serialized), out);
  }

  @Override
  public void fromKey(Slice encodedKey, ByteSink out) {
    KeyReader key = new KeyReader().reset(encodedKey);
    if (key.skipMissing()) {
      throw Malformed.key(this);
    }
    write(key.readDouble(), out);
  }

  @Override
  public KeyParser keyParser() {
    return ValueParser.SIGNED_DOUBLE;
  }

  @Override
  public int hash(Slice serialized) {
    double value = read(serialized);
    return this == FLOAT
        ? Float.floatToIntBits((float) value)
        : (int) Double.doubleToLongBits(value);
  }
}
