package dev.joist.format.parquet;

import dev.joist.core.row.ColumnType;
import java.util.List;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A column as Parquet stores it: one primitive field, at any depth.
 *
 * @param ordinal its place among a row group's chunks
 * @param definition the definition level of an entry that has a value
 * @param repetition how many lists and maps it is in
 */
record Leaf(
    SchemaElement element,
    List<String> path,
    int ordinal,
    int definition,
    int repetition,
    ColumnType type,
    Representation representation) {
  private static final int INT_96_BYTES = 12;

  Type physical() {
    return element.type;
  }

  String name() {
    return String.join(".", path);
  }

  /** Whether {@link Values} hold the stored value as a number, and not as a reference. */
  boolean storesNumber() {
    return physical() != Type.BYTE_ARRAY
        && physical() != Type.FIXED_LEN_BYTE_ARRAY
        && physical() != Type.INT96;
  }

  /** The same for the decoded value. */
  boolean decodesToNumber() {
    return switch (representation) {
      case SIGNED, UNSIGNED_32, FLOAT, DOUBLE, FLOAT_16 -> true;
      case BIG_DECIMAL -> width() > 0 && width() <= Long.BYTES;
      default -> false;
    };
  }

  /** The bytes of a plain value; zero if each has its own length. A boolean counts as one. */
  int width() {
    return switch (physical()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT_96_BYTES;
      case FIXED_LEN_BYTE_ARRAY -> element.type_length;
      case BYTE_ARRAY -> 0;
    };
  }
}
