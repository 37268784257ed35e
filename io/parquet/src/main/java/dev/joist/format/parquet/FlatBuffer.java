package dev.joist.format.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.ByteSink;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** As much of the FlatBuffers format as Arrow's schemas use. */
final class FlatBuffer {
  private static final int OFFSET = Integer.BYTES;

  /** Every field is given this much room, so that any number is aligned and needs no width. */
  private static final int SLOT = Long.BYTES;

  /**
   * A table to write.
   *
   * @param fields by their numbers: a number, a string, a table or a list of tables; null if absent
   */
  record Table(List<@Nullable Object> fields) {
    static Table of(@Nullable Object... fields) {
      return new Table(Arrays.asList(fields));
    }
  }

  /** A table to read. Damage shows as an {@link IndexOutOfBoundsException}. */
  record View(ByteBuffer bytes, int start) {
    static View root(byte[] buffer, int from) {
      return new View(ByteBuffer.wrap(buffer).order(LITTLE_ENDIAN), from).follow(from);
    }

    private View follow(int offset) {
      return new View(bytes, offset + bytes.getInt(offset));
    }

    /** Zero if the table lacks the field. */
    private int place(int field) {
      int vtable = start - bytes.getInt(start);
      int slot = Short.BYTES * (2 + field);
      return slot < bytes.getChar(vtable) ? bytes.getChar(vtable + slot) : 0;
    }

    boolean has(int field) {
      return place(field) != 0;
    }

    int number(int field, int width, int usual) {
      int at = start + place(field);
      return !has(field)
          ? usual
          : width == 1 ? bytes.get(at) : width == 2 ? bytes.getShort(at) : bytes.getInt(at);
    }

    View table(int field) {
      if (!has(field)) {
        throw new IndexOutOfBoundsException("a table lacks its field " + field);
      }
      return follow(start + place(field));
    }

    /** Empty if it is absent. */
    String text(int field) {
      if (!has(field)) {
        return "";
      }
      int at = table(field).start;
      return UTF_8.decode(bytes.slice(at + OFFSET, bytes.getInt(at))).toString();
    }

    List<View> tables(int field) {
      if (!has(field)) {
        return List.of();
      }
      int at = table(field).start;
      return IntStream.rangeClosed(1, Math.min(bytes.getInt(at), bytes.limit() / OFFSET))
          .mapToObj(i -> follow(at + OFFSET * i))
          .toList();
    }
  }

  private final ByteSink out = new ByteSink();

  private FlatBuffer() {}

  /** A buffer whose length is a multiple of eight. */
  static byte[] write(Table root) {
    FlatBuffer buffer = new FlatBuffer();
    buffer.put(0, OFFSET);
    buffer.link(0, root);
    buffer.align(0);
    return buffer.out.toArray();
  }

  /** Appends a value, and makes an earlier offset lead to it. */
  private void link(int offset, Object value) {
    int start =
        value instanceof Table table
            ? append(table)
            : value instanceof List<?> list ? append(list) : append((String) value);
    ByteBuffer.wrap(out.array()).order(LITTLE_ENDIAN).putInt(offset, start - offset);
  }

  private int append(Table table) {
    List<@Nullable Object> fields = table.fields();
    int vtable = align(0);
    put(Short.BYTES * (2L + fields.size()), Short.BYTES);
    put(OFFSET + (long) SLOT * fields.size(), Short.BYTES);
    for (int i = 0; i < fields.size(); i++) {
      put(fields.get(i) == null ? 0 : OFFSET + (long) SLOT * i, Short.BYTES);
    }
    int start = align(OFFSET);
    put(start - vtable, OFFSET);
    fields.forEach(field -> put(field instanceof Number number ? number.longValue() : 0, SLOT));
    for (int i = 0; i < fields.size(); i++) {
      Object field = fields.get(i);
      if (field != null && !(field instanceof Number)) {
        link(start + OFFSET + SLOT * i, field);
      }
    }
    return start;
  }

  private int append(List<?> tables) {
    int start = align(0);
    put(tables.size(), OFFSET);
    tables.forEach(table -> put(0, OFFSET));
    for (int i = 0; i < tables.size(); i++) {
      link(start + OFFSET * (i + 1), tables.get(i));
    }
    return start;
  }

  private int append(String text) {
    int start = align(0);
    byte[] bytes = text.getBytes(UTF_8);
    put(bytes.length, OFFSET);
    out.write(bytes);
    out.write(0);
    return start;
  }

  /** Pads up to a place so far past a multiple of eight, and returns it. */
  private int align(int past) {
    while (out.size() % SLOT != past) {
      out.write(0);
    }
    return out.size();
  }

  private void put(long number, int width) {
    for (int i = 0; i < width; i++) {
      out.write((int) (number >> (Byte.SIZE * i)));
    }
  }
}
