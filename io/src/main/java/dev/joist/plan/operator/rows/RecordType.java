package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNullElse;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.jspecify.annotations.Nullable;

/** A Java record class as a Beam schema, with a nullable field for each component. */
public final class RecordType<R> {
  private static final Map<Class<?>, FieldType> PLAIN =
      Map.ofEntries(
          Map.entry(Boolean.class, FieldType.BOOLEAN),
          Map.entry(Byte.class, FieldType.BYTE),
          Map.entry(Short.class, FieldType.INT16),
          Map.entry(Integer.class, FieldType.INT32),
          Map.entry(Long.class, FieldType.INT64),
          Map.entry(Float.class, FieldType.FLOAT),
          Map.entry(Double.class, FieldType.DOUBLE),
          Map.entry(BigDecimal.class, FieldType.DECIMAL),
          Map.entry(String.class, FieldType.STRING),
          Map.entry(byte[].class, FieldType.BYTES),
          Map.entry(LocalDate.class, FieldType.logicalType(SqlTypes.DATE)),
          Map.entry(LocalTime.class, FieldType.logicalType(SqlTypes.TIME)),
          Map.entry(LocalDateTime.class, FieldType.logicalType(SqlTypes.DATETIME)),
          Map.entry(Instant.class, FieldType.logicalType(new NanosInstant())));

  private static final ClassValue<RecordType<?>> KNOWN =
      new ClassValue<>() {
        @Override
        protected RecordType<?> computeValue(Class<?> type) {
          return new RecordType<>(type, List.of());
        }
      };

  /** How the values of a Java type go into a Beam field, and come out of it. */
  record Mapping(FieldType field, UnaryOperator<Object> toField, UnaryOperator<Object> toJava) {
    @Nullable Object write(@Nullable Object value) {
      return value == null ? null : toField.apply(value);
    }

    @Nullable Object read(@Nullable Object value) {
      return value == null ? null : toJava.apply(value);
    }
  }

  private final Class<R> type;
  private final List<RecordComponent> components;
  private final List<Method> accessors = new ArrayList<>();
  private final List<Mapping> mappings = new ArrayList<>();
  private final Constructor<R> constructor;
  private final Schema schema;

  private RecordType(Class<R> type, List<Class<?>> enclosing) {
    if (!type.isRecord()) {
      throw new UsageException(type.getName() + " is not a record");
    }
    if (enclosing.contains(type)) {
      throw new UsageException(
          type.getName() + " holds records of its own class, which no column can");
    }
    this.type = type;
    this.components = List.of(type.getRecordComponents());
    List<Class<?>> within = Stream.concat(enclosing.stream(), Stream.<Class<?>>of(type)).toList();
    Schema.Builder fields = Schema.builder();
    for (RecordComponent component : components) {
      Mapping mapping = mapping(component.getGenericType(), nameOf(component), within);
      mappings.add(mapping);
      fields.addField(component.getName(), mapping.field());
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      accessors.add(accessor);
    }
    this.schema = fields.build();
    try {
      this.constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new LinkageError("A record has a canonical constructor", e);
    }
    constructor.setAccessible(true);
  }

  /** Refuses a class that is no record, or has a component that no column can hold. */
  @SuppressWarnings("unchecked") // Each class has its own.
  public static <R> RecordType<R> of(Class<R> type) {
    return (RecordType<R>) KNOWN.get(type);
  }

  /** Gives a collection of records their schema, and with it a coder. */
  public static <R> PCollection<R> withSchema(PCollection<R> records, Class<R> type) {
    return records.setSchema(
        of(type).schema, TypeDescriptor.of(type), toRows(type), row -> of(type).fromRow(row));
  }

  static <R> SerializableFunction<R, Row> toRows(Class<R> type) {
    return record -> of(type).toRow(record);
  }

  private String nameOf(RecordComponent component) {
    return type.getSimpleName() + "." + component.getName();
  }

  /** The mapping of a type, which a message calls that of {@code owner}. */
  static Mapping mapping(Type type, String owner, List<Class<?>> within) {
    Mapping mapping =
        type instanceof ParameterizedType generic
            ? ofContainer(generic, owner, within)
            : type instanceof Class<?> plain ? ofClass(plain, within) : null;
    if (mapping == null) {
      throw new UsageException(
          "%s is of the type %s, which no column has; use a number, boolean, String, byte[], LocalDate, LocalTime, LocalDateTime, Instant, UUID, enum or record, or a List or Map of those"
              .formatted(owner, type.getTypeName()));
    }
    return new Mapping(mapping.field().withNullable(true), mapping.toField(), mapping.toJava());
  }

  private static @Nullable Mapping ofClass(Class<?> type, List<Class<?>> within) {
    FieldType plain = PLAIN.get(java.lang.invoke.MethodType.methodType(type).wrap().returnType());
    if (plain != null) {
      return new Mapping(plain, value -> value, value -> value);
    }
    if (type.isEnum()) {
      Map<String, Object> constants = new HashMap<>();
      Stream.of(type.getEnumConstants())
          .forEach(each -> constants.put(((Enum<?>) each).name(), each));
      return new Mapping(
          FieldType.STRING,
          value -> ((Enum<?>) value).name(),
          name ->
              Optional.ofNullable(constants.get(name)).orElseThrow(() -> noValueOf(type, name)));
    }
    if (type == UUID.class) {
      return new Mapping(FieldType.STRING, Object::toString, RecordType::uuid);
    }
    return type.isRecord() ? new RecordType<>(type, within).asMapping() : null;
  }

  private static UUID uuid(Object text) {
    if (!text.toString().matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
      throw noValueOf(UUID.class, text);
    }
    return UUID.fromString(text.toString());
  }

  private static BadDataException noValueOf(Class<?> type, Object text) {
    return new BadDataException(
        Slice.of(text.toString()).quoted() + " is no " + type.getSimpleName());
  }

  private Mapping asMapping() {
    return new Mapping(
        FieldType.row(schema), value -> toRow(type.cast(value)), row -> fromRow((Row) row));
  }

  private static @Nullable Mapping ofContainer(
      ParameterizedType type, String owner, List<Class<?>> within) {
    if (type.getRawType() != List.class && type.getRawType() != Map.class) {
      return null;
    }
    List<Mapping> parts =
        Stream.of(type.getActualTypeArguments())
            .map(part -> mapping(part, "a part of " + owner, within))
            .toList();
    Mapping first = parts.get(0);
    if (type.getRawType() == List.class) {
      return new Mapping(
          FieldType.array(first.field()),
          list -> ((List<?>) list).stream().map(first::write).toList(),
          list -> ((Collection<?>) list).stream().map(first::read).toList());
    }
    Mapping second = parts.get(1);
    return new Mapping(
        FieldType.map(first.field().withNullable(false), second.field()),
        map -> converted(map, first::write, second::write),
        map -> converted(map, first::read, second::read));
  }

  private static Object converted(
      Object map, UnaryOperator<@Nullable Object> keys, UnaryOperator<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    ((Map<?, ?>) map).forEach((key, value) -> entries.put(keys.apply(key), values.apply(value)));
    return entries;
  }

  Schema schema() {
    return schema;
  }

  Row toRow(R record) {
    List<@Nullable Object> values = new ArrayList<>(mappings.size());
    try {
      for (int i = 0; i < mappings.size(); i++) {
        values.add(mappings.get(i).write(accessors.get(i).invoke(record)));
      }
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
    return Row.withSchema(schema).attachValues(values);
  }

  /** The record of a row that has its fields. */
  public R fromRow(Row row) {
    return create(row::getValue);
  }

  /** The record whose components are these values of Beam's fields. */
  R create(IntFunction<@Nullable Object> fields) {
    @Nullable Object[] values = new Object[mappings.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = mappings.get(i).read(fields.apply(i));
      if (values[i] == null && components.get(i).getType().isPrimitive()) {
        throw new BadDataException(
            "%s has no value, which a Java %s cannot say; box its type, or leave such rows out"
                .formatted(nameOf(components.get(i)), components.get(i).getType()));
      }
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw failure(e);
    }
  }

  private BadDataException failure(ReflectiveOperationException e) {
    Throwable cause = requireNonNullElse(e.getCause(), e);
    return new BadDataException(type.getSimpleName() + " threw " + cause, cause);
  }
}
