package dev.joist.format.avro;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Packed;
import dev.joist.format.OpenField;
import dev.joist.format.WriterCalendar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** Reads the values of one Avro type as packed fields. It has no state, so threads may share it. */
interface ValueReader {
  /** Appends the next value. */
  void read(Decoder in, ByteSink out) throws IOException;

  /** Passes the next value, and leaves {@code out} as it was. */
  default void skip(Decoder in, ByteSink out) throws IOException {
    int size = out.size();
    read(in, out);
    out.setSize(size);
  }

  static ValueReader of(Schema type, WriterCalendar calendar) {
    if (type.getLogicalType() != null && calendar.shifts(AvroTypes.of(type))) {
      return rebased(AvroTypes.of(type), calendar);
    }
    return switch (type.getType()) {
      case NULL -> (in, out) -> Packed.writeNull(out);
      case BOOLEAN -> (in, out) -> Packed.writeField(in.readBoolean() ? 1 : 0, out);
      case INT -> (in, out) -> Packed.writeField(in.readInt(), out);
      case LONG -> (in, out) -> Packed.writeField(in.readLong(), out);
      // Avro's floats are laid out as packed ones are.
      case FLOAT -> (Bytes) in -> Float.BYTES;
      case DOUBLE -> (Bytes) in -> Double.BYTES;
      case STRING, BYTES, FIXED -> {
        Bytes bytes =
            type.getType() == Schema.Type.FIXED ? in -> type.getFixedSize() : Decoder::readLong;
        yield AvroTypes.isDecimal(type) ? decimal(bytes) : bytes;
      }
      case ENUM -> symbols(type.getEnumSymbols().stream().map(Slice::of).toList());
      case RECORD -> record(inner(type, calendar));
      case ARRAY, MAP -> repeating(inner(type, calendar));
      case UNION -> union(type, calendar);
    };
  }

  private static ValueReader rebased(ColumnType type, WriterCalendar calendar) {
    return new ValueReader() {
      @Override
      public void read(Decoder in, ByteSink out) throws IOException {
        Packed.writeField(
            calendar.rebase(type == Plain.DATE ? in.readInt() : in.readLong(), type), out);
      }

      @Override
      public void skip(Decoder in, ByteSink out) throws IOException {
        in.readLong();
      }
    };
  }

  private static ValueReader[] inner(Schema type, WriterCalendar calendar) {
    return AvroTypes.inner(type).stream()
        .map(each -> of(each, calendar))
        .toArray(ValueReader[]::new);
  }

  /** Values that are copied as they are. */
  @FunctionalInterface
  interface Bytes extends ValueReader {
    long length(Decoder in) throws IOException;

    @Override
    default void read(Decoder in, ByteSink out) throws IOException {
      int start = OpenField.open(out);
      copy(in, out);
      OpenField.close(start, out);
    }

    default void copy(Decoder in, ByteSink out) throws IOException {
      int length = checked(length(in), out);
      in.readFixed(out.reserve(length), out.size(), length);
      out.setSize(out.size() + length);
    }

    @Override
    default void skip(Decoder in, ByteSink out) throws IOException {
      in.skipFixed(checked(length(in), out));
    }
  }

  private static int checked(long length, ByteSink out) throws IOException {
    if (length < 0) {
      throw new IOException("a value has a length below zero");
    }
    OpenField.checkRoom(length, out);
    return (int) length;
  }

  private static int choose(Decoder in, int choices) throws IOException {
    int choice = in.readInt();
    if (choice < 0 || choice >= choices) {
      throw new IOException(
          "a union or an enum of %d choices has choice %d".formatted(choices, choice));
    }
    return choice;
  }

  /** Avro's integers are big-endian, and may have more bytes than they need. */
  private static ValueReader decimal(Bytes bytes) {
    return (in, out) -> {
      int start = OpenField.open(out);
      bytes.copy(in, out);
      if (out.size() == start) {
        out.write(0);
      }
      byte[] array = out.array();
      for (int low = start, high = out.size() - 1; low < high; low++, high--) {
        byte swapped = array[low];
        array[low] = array[high];
        array[high] = swapped;
      }
      while (out.size() > start + 1 && array[out.size() - 1] == array[out.size() - 2] >> 7) {
        out.setSize(out.size() - 1);
      }
      OpenField.close(start, out);
    };
  }

  private static ValueReader symbols(List<Slice> symbols) {
    return (in, out) -> Packed.writeField(symbols.get(choose(in, symbols.size())), out);
  }

  private static ValueReader record(ValueReader[] members) {
    return (in, out) -> {
      int start = OpenField.open(out);
      for (ValueReader member : members) {
        member.read(in, out);
      }
      OpenField.close(start, out);
    };
  }

  /** Items come in runs, each after its count. A count below zero is followed by the run's size. */
  private static ValueReader repeating(ValueReader[] item) {
    return (in, out) -> {
      int start = OpenField.open(out);
      for (long count = in.readLong(); count != 0; count = in.readLong()) {
        if (count < 0) {
          in.readLong();
        }
        for (int left = checked(count < 0 ? -count : count, out); left > 0; left--) {
          for (ValueReader field : item) {
            field.read(in, out);
          }
          OpenField.checkRoom(0, out);
        }
      }
      OpenField.close(start, out);
    };
  }

  private static ValueReader union(Schema union, WriterCalendar calendar) {
    int members = AvroTypes.branches(union).size();
    List<ValueReader> branches = new ArrayList<>();
    int member = 0;
    for (Schema branch : union.getTypes()) {
      boolean plain = members == 1 || branch.getType() == Schema.Type.NULL;
      ValueReader value = of(branch, calendar);
      branches.add(plain ? value : member(value, member++, members));
    }
    ValueReader[] choices = branches.toArray(ValueReader[]::new);
    return new ValueReader() {
      @Override
      public void read(Decoder in, ByteSink out) throws IOException {
        choices[choose(in, choices.length)].read(in, out);
      }

      @Override
      public void skip(Decoder in, ByteSink out) throws IOException {
        choices[choose(in, choices.length)].skip(in, out);
      }
    };
  }

  private static ValueReader member(ValueReader value, int place, int members) {
    return (in, out) -> {
      int start = OpenField.open(out);
      for (int member = 0; member < members; member++) {
        if (member == place) {
          value.read(in, out);
        } else {
          Packed.writeNull(out);
        }
      }
      OpenField.close(start, out);
    };
  }
}
