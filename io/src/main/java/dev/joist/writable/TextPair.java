package dev.joist.writable;

import dev.joist.Limits;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/**
 * Two Texts, ordered by the first and then by the second. It shows what a custom key needs:
 *
 * <ul>
 *   <li>a constructor without arguments, {@code write}, {@code readFields} and {@code compareTo};
 *   <li>a {@code hashCode} that is the same in every JVM, for buckets;
 *   <li>for speed, a registered comparator of the serialized bytes;
 *   <li>{@code toString} to be printed, and {@code valueOf} to be looked up by its text.
 * </ul>
 */
public final class TextPair implements WritableComparable<TextPair> {
  private static final String SEPARATOR = ", ";

  static {
    WritableComparator.define(TextPair.class, new RawOrder());
  }

  private final Text first;
  private final Text second;

  public TextPair() {
    this("", "");
  }

  public TextPair(String first, String second) {
    this.first = new Text(first);
    this.second = new Text(second);
  }

  /**
   * Parses {@code [a, b]}, split at the first comma and space.
   *
   * @throws IllegalArgumentException for any other text
   */
  public static TextPair valueOf(String text) {
    int split = text.indexOf(SEPARATOR);
    if (split < 0 || !text.startsWith("[") || !text.endsWith("]")) {
      throw new IllegalArgumentException("'" + text + "' is not of the form [a, b]");
    }
    return new TextPair(
        text.substring(1, split), text.substring(split + SEPARATOR.length(), text.length() - 1));
  }

  public Text first() {
    return first;
  }

  public Text second() {
    return second;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    first.write(out);
    second.write(out);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    first.readFields(in, Limits.RECORD_BYTES);
    second.readFields(in, Limits.RECORD_BYTES);
  }

  @Override
  public int compareTo(TextPair other) {
    int order = first.compareTo(other.first);
    return order != 0 ? order : second.compareTo(other.second);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TextPair pair && compareTo(pair) == 0;
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, second);
  }

  @Override
  public String toString() {
    return "[" + first + SEPARATOR + second + "]";
  }

  /** Compares serialized pairs, each Text being a variable-length count and then its bytes. */
  private static final class RawOrder extends WritableComparator {
    private static final Text.Comparator TEXT = new Text.Comparator();

    RawOrder() {
      super(TextPair.class);
    }

    @Override
    public int compare(
        byte[] left, int leftStart, int leftLength, byte[] right, int rightStart, int rightLength) {
      int leftFirst = firstLength(left, leftStart, leftLength);
      int rightFirst = firstLength(right, rightStart, rightLength);
      int order = TEXT.compare(left, leftStart, leftFirst, right, rightStart, rightFirst);
      if (order != 0) {
        return order;
      }
      return TEXT.compare(
          left,
          leftStart + leftFirst,
          leftLength - leftFirst,
          right,
          rightStart + rightFirst,
          rightLength - rightFirst);
    }

    /** Hadoop compares bytes without bounds checks, so a wrong length must stop here. */
    private static int firstLength(byte[] pair, int start, int length) {
      long content = VarInts.read(pair, start);
      long first = VarInts.size(pair[start]) + content;
      if (content < 0
          || content >= length
          || first >= length
          || first + VarInts.size(pair[start + (int) first]) > length) {
        throw new IllegalArgumentException("the bytes are not a serialized TextPair");
      }
      return (int) first;
    }
  }
}
