package dev.joist.format.parquet;

/** Floats of 16 bits: a sign, five bits of exponent and ten of fraction. */
final class Float16 {
  private static final int FRACTION = 0x3FF;
  private static final int INFINITY = 0x7C00;
  private static final int FLOAT_INFINITY = 0x7F800000;

  /** How many more bits a float's fraction has. */
  private static final int SHIFT = 13;

  /** The difference between the biases of the two exponents. */
  private static final int BIAS = 127 - 15;

  private Float16() {}

  /** The bits of the float that equals the half in the lowest 16 bits. */
  static int toFloatBits(int half) {
    int sign = (half & 0x8000) << Short.SIZE;
    int rest = (half & 0x7FFF) << SHIFT;
    return sign
        | ((half & INFINITY) == INFINITY
            ? FLOAT_INFINITY | rest
            : Float.floatToRawIntBits(Math.scalb(Float.intBitsToFloat(rest), BIAS)));
  }

  /** The half that equals a float, or -1 if none does. */
  static int fromFloatBits(int bits) {
    float size = Math.abs(Float.intBitsToFloat(bits));
    int rest =
        Float.isFinite(size)
            ? Float.floatToRawIntBits(Math.scalb(size, -BIAS)) >>> SHIFT & 0x7FFF
            : INFINITY | (bits >>> SHIFT & FRACTION);
    int half = (bits >>> Short.SIZE & 0x8000) | rest;
    return toFloatBits(half) == bits ? half : -1;
  }
}
