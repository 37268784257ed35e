package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Moment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * A random schema with random rows, both as parquet-java's groups and as the packed rows that they
 * mean.
 */
final class RandomTable {
  private static final List<String> PRIMITIVES =
      List.of(
          "boolean %s",
          "int32 %s",
          "int64 %s",
          "float %s",
          "double %s",
          "int96 %s",
          "binary %s",
          "binary %s (STRING)",
          "binary %s (ENUM)",
          "fixed_len_byte_array(5) %s",
          "int32 %s (DATE)",
          "int32 %s (INTEGER(32,false))",
          "int64 %s (INTEGER(64,false))",
          "int64 %s (TIMESTAMP(NANOS,true))",
          "int64 %s (DECIMAL(18,2))",
          "binary %s (DECIMAL(30,2))",
          "fixed_len_byte_array(13) %s (DECIMAL(30,4))");

  final MessageType schema;
  final List<Group> groups = new ArrayList<>();
  final List<byte[]> rows = new ArrayList<>();

  private final Random random;

  /** For each field, how many distinct values it draws from, and how often it is null. */
  private final Map<String, Integer> variety = new HashMap<>();

  private final Map<String, Double> nulls = new HashMap<>();

  RandomTable(Random random, int columns, int rowCount) {
    this.random = random;
    schema = MessageTypeParser.parseMessageType("message schema {" + fields(columns, 0) + "}");
    for (int i = 0; i < rowCount; i++) {
      groups.add(new SimpleGroup(schema));
      rows.add(members(groups.get(i)));
    }
  }

  private String fields(int count, int depth) {
    return IntStream.range(0, count)
        .mapToObj(i -> field(random.nextInt(8) == 0 ? "repeated" : optionality(), "f" + i, depth))
        .collect(joining());
  }

  private String optionality() {
    return random.nextInt(3) == 0 ? "required" : "optional";
  }

  private String field(String repetition, String name, int depth) {
    int kind = depth < 3 ? random.nextInt(10) : 9;
    String group = repetition + " group " + name;
    if (kind == 0) {
      return group + " {" + fields(1 + random.nextInt(3), depth + 1) + "}";
    }
    if (kind == 1 && !repetition.equals("repeated")) {
      return group
          + " (LIST) { repeated group list {"
          + field(optionality(), "element", depth + 1)
          + "}}";
    }
    if (kind == 2 && !repetition.equals("repeated")) {
      return group
          + " (MAP) { repeated group key_value {"
          + field("required", "key", 3)
          + field(optionality(), "value", depth + 1)
          + "}}";
    }
    return repetition
        + " "
        + PRIMITIVES.get(random.nextInt(PRIMITIVES.size())).formatted(name)
        + ";";
  }

  private byte[] members(Group group) {
    ByteSink out = new ByteSink();
    for (Type field : group.getType().getFields()) {
      if (field.isRepetition(Type.Repetition.REPEATED)) {
        ByteSink elements = new ByteSink();
        for (int left = random.nextInt(4); left > 0; left--) {
          elements.write(PackedTable.field(value(group, field)));
        }
        out.write(PackedTable.field(elements.toArray()));
      } else {
        double share =
            nulls.computeIfAbsent(
                field.toString(),
                unused -> new double[] {0, 0.0002, 0.3, 0.3, 1}[random.nextInt(5)]);
        out.write(
            PackedTable.field(
                field.isRepetition(Type.Repetition.OPTIONAL) && random.nextDouble() < share
                    ? null
                    : value(group, field)));
      }
    }
    return out.toArray();
  }

  private byte[] value(Group parent, Type field) {
    if (field.isPrimitive()) {
      int distinct =
          variety.computeIfAbsent(
              field.toString(),
              unused -> new int[] {1, 3, 700, 30_000, Integer.MAX_VALUE}[random.nextInt(5)]);
      return primitive(
          parent,
          field.asPrimitiveType(),
          new Random(random.nextInt(distinct) * 0x9E3779B97F4A7C15L));
    }
    Group group = parent.addGroup(field.getName());
    if (field.getLogicalTypeAnnotation() == null) {
      return members(group);
    }
    ByteSink entries = new ByteSink();
    for (int left = random.nextInt(4); left > 0; left--) {
      entries.write(members(group.addGroup(0)));
    }
    return entries.toArray();
  }

  private static byte[] primitive(Group parent, PrimitiveType field, Random source) {
    String name = field.getName();
    String annotation = String.valueOf(field.getLogicalTypeAnnotation());
    long number =
        source.nextLong()
            >> source.nextInt(Long.SIZE)
            >> (annotation.startsWith("DECIMAL") ? 4 : 0);
    double real =
        source.nextInt(9) == 0
            ? new double[] {0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY}[source.nextInt(4)]
            : source.nextGaussian();
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN:
        parent.add(name, number < 0);
        return PackedTable.integer(number < 0 ? 1 : 0);
      case INT32:
        parent.add(name, (int) number);
        return PackedTable.integer(
            annotation.startsWith("INTEGER") ? Integer.toUnsignedLong((int) number) : (int) number);
      case INT64:
        parent.add(name, number);
        return PackedTable.integer(
            new BigInteger(
                annotation.startsWith("INTEGER")
                    ? Long.toUnsignedString(number)
                    : Long.toString(number)));
      case FLOAT:
        parent.add(name, (float) real);
        return PackedTable.floating(real, Plain.FLOAT);
      case DOUBLE:
        parent.add(name, real);
        return PackedTable.floating(real, Plain.DOUBLE);
      case INT96:
        long nano = source.nextLong(Moment.NANOS_PER_DAY);
        int day = source.nextInt(-700_000, 3_000_000);
        parent.add(
            name,
            Binary.fromConstantByteArray(
                ByteBuffer.allocate(12)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(nano)
                    .putInt(day + 2_440_588)
                    .array()));
        return PackedTable.integer(
            BigInteger.valueOf(day)
                .multiply(BigInteger.valueOf(Moment.NANOS_PER_DAY))
                .add(BigInteger.valueOf(nano)));
      default:
        return bytes(parent, field, source);
    }
  }

  private static byte[] bytes(Group parent, PrimitiveType field, Random source) {
    int fixed = field.getTypeLength();
    int length = fixed > 0 ? fixed : source.nextInt(source.nextInt(6) == 0 ? 200 : 12);
    byte[] stored = new byte[length];
    source.nextBytes(stored);
    byte[] packed = stored;
    if (String.valueOf(field.getLogicalTypeAnnotation()).startsWith("DECIMAL")) {
      BigInteger digits =
          new BigInteger(source.nextInt(99), source)
              .multiply(BigInteger.valueOf(source.nextBoolean() ? 1 : -1));
      byte[] least = digits.toByteArray();
      stored = new byte[Math.max(fixed, least.length)];
      Arrays.fill(stored, (byte) (digits.signum() < 0 ? -1 : 0));
      System.arraycopy(least, 0, stored, stored.length - least.length, least.length);
      packed = PackedTable.integer(digits);
    } else if (field.getLogicalTypeAnnotation() != null) {
      stored =
          source
              .ints(length, 0, 5)
              .mapToObj(List.of("a", "\0", "\u007F", "é", "😀")::get)
              .collect(joining())
              .getBytes(UTF_8);
      packed = stored;
    }
    parent.add(field.getName(), Binary.fromConstantByteArray(stored));
    return packed;
  }
}
