package dev.joist.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Packed;
import dev.joist.core.row.ValueText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's {@code COPY}. A list is an array; maps and structs are JSON, for {@code jsonb}. */
final class PostgresSpelling extends ValueSpelling {
  private static final String HEX_MARK = "\\x";
  private static final String BEFORE_CHRIST = " BC";

  /** A year of any length, the rest of a date or a timestamp, and the era. */
  private static final Pattern DATED = Pattern.compile("([-+]?\\d{4,9})(-.*?)( BC)?");

  PostgresSpelling() {
    super("PostgreSQL");
  }

  @Override
  public void write(ColumnType type, Slice value, ByteSink out) {
    requireMicros(type, value);
    if (type == Plain.BOOLEAN) {
      out.write(Packed.getLong(value) == 0 ? 'f' : 't');
    } else if (type == Plain.BYTES) {
      out.write(Slice.of(HEX_MARK));
      ValueText.write(type, value, out);
    } else if (hasDate(type)) {
      out.write(Slice.of(dated(type, value)));
    } else if (type instanceof ColumnType.ListOf list) {
      writeArray(list.element(), value, out);
    } else {
      ValueText.write(type, value, out);
    }
  }

  /** There is no year 0: the one before 1 is 1 BC. */
  private String dated(ColumnType type, Slice value) {
    Matcher iso = DATED.matcher(plain(type, value));
    if (!iso.matches()) {
      throw unspellable(type, value);
    }
    int year = Integer.parseInt(iso.group(1));
    String digits = Integer.toString(year > 0 ? year : 1 - year);
    return "0".repeat(Math.max(0, 4 - digits.length()))
        + digits
        + iso.group(2).replace('T', ' ').replace("Z", "+00")
        + (year > 0 ? "" : BEFORE_CHRIST);
  }

  private void writeArray(ColumnType element, Slice value, ByteSink out) {
    out.write('{');
    ByteSink text = new ByteSink();
    Packed.Fields items = new Packed.Fields().reset(value);
    for (int i = 0; items.hasNext(); i++) {
      if (i > 0) {
        out.write(',');
      }
      Slice item = items.next();
      if (item == null) {
        out.write(Slice.of("NULL"));
      } else if (element instanceof ColumnType.ListOf) {
        write(element, item, out);
      } else {
        text.clear();
        write(element, item, text);
        writeElement(new String(text.toArray(), ISO_8859_1), out);
      }
    }
    out.write('}');
  }

  private static void writeElement(String text, ByteSink out) {
    boolean quoted =
        text.isEmpty()
            || text.equalsIgnoreCase("NULL")
            || text.chars().anyMatch(c -> c <= ' ' || "{},\"\\".indexOf(c) >= 0);
    out.write(
        (quoted ? '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"' : text)
            .getBytes(ISO_8859_1));
  }

  @Override
  public void parse(ColumnType type, Slice text, ByteSink out) {
    if (type == Plain.BYTES) {
      String hex = text.toString();
      if (!hex.startsWith(HEX_MARK)) {
        throw notOf(type, text);
      }
      parsePlain(type, Slice.of(hex.substring(HEX_MARK.length())), out);
    } else if (type instanceof ColumnType.ListOf list && !text.toString().startsWith("[")) {
      ByteBuffer in = ByteBuffer.wrap(text.array(), text.start(), text.length());
      try {
        if (!parseArray(list.element(), in, out) || in.hasRemaining()) {
          throw notOf(type, text);
        }
      } catch (BufferUnderflowException | IndexOutOfBoundsException cut) {
        throw notOf(type, text);
      }
    } else {
      parsePlain(type, hasDate(type) ? withIsoYear(text) : text, out);
    }
  }

  private static Slice withIsoYear(Slice text) {
    Matcher date = DATED.matcher(text.toString());
    if (!date.matches() || (date.group(3) == null && date.group(1).length() == 4)) {
      return text;
    }
    int stated = Integer.parseInt(date.group(1));
    int year = date.group(3) == null ? stated : 1 - stated;
    return Slice.of(
        String.format(Locale.ROOT, year == 0 ? "%04d%s" : "%+05d%s", year, date.group(2)));
  }

  private boolean parseArray(ColumnType element, ByteBuffer in, ByteSink out) {
    if (in.get() != '{') {
      return false;
    }
    byte after = in.get(in.position()) == '}' ? in.get() : (byte) ',';
    for (; after == ','; after = in.get()) {
      if (in.get(in.position()) != '{') {
        field(element(in), (text, to) -> parse(element, text, to), out);
        continue;
      }
      int start = OpenField.open(out);
      if (!(element instanceof ColumnType.ListOf list) || !parseArray(list.element(), in, out)) {
        return false;
      }
      OpenField.close(start, out);
    }
    return after == '}';
  }

  /** The text of the next element, without quotes and escapes; null for a null. */
  private static @Nullable Slice element(ByteBuffer in) {
    boolean hasQuotes = in.get(in.position()) == '"';
    ByteSink text = new ByteSink();
    for (boolean inQuotes = false; inQuotes || ",}".indexOf(in.get(in.position())) < 0; ) {
      byte next = in.get();
      if (next == '"') {
        inQuotes = !inQuotes;
      } else {
        text.write(next == '\\' ? in.get() : next);
      }
    }
    return !hasQuotes && text.slice().toString().equalsIgnoreCase("NULL") ? null : text.slice();
  }
}
