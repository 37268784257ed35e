package dev.joist.format.sequence;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Dialect;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.StoredKey;
import dev.joist.format.text.TextColumns;
import dev.joist.format.text.TextEncoders;
import dev.joist.format.text.TextFormat;
import dev.joist.options.Compression;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.KeyTypes;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The {@link OutputPlan} of SequenceFiles and MapFiles. Records that came from a SequenceFile stay
 * as they are. Any other row gets a key Writable made of its key, and the row or one column as
 * Text.
 */
record SequencePlan(
    WriteOptions options, SequenceFormat format, Schema source, Projection projection)
    implements OutputPlan {
  private static final String HADOOP_IO = "org.apache.hadoop.io.";

  /** Whether the input's own keys and values are written, when the job's key is {@code key}. */
  private boolean keepsRecords(RowKey key) {
    boolean untouched =
        source.hasWritables()
            && projection.keepsAll(source)
            && options.keyClass() == null
            && options.value() == null;
    return untouched && (format == SequenceFormat.SEQ || isOwnKey(key));
  }

  private static boolean isOwnKey(RowKey key) {
    return key.writable() == null && key.hadoopType() != null && key.fields().get(0).index() == 0;
  }

  @Override
  public boolean isHadoopOrder(RowKey key) {
    return keepsRecords(key) ? isOwnKey(key) : key.writable() != null;
  }

  /** Hadoop's order of the key Writable, unless a SequenceFile was asked for one that it lacks. */
  @Override
  public RowKey sortKey(RowKey requested) {
    boolean hadoopHasOrder =
        requested.fields().stream()
            .allMatch(
                field ->
                    !field.descending()
                        && (options.keyClass() != null
                            || field.type() == null
                            || KeyTypes.isExactText(field.type())
                            || (field.type() == ValueParser.INT
                                && requested.fields().size() == 1)));
    return format == SequenceFormat.SEQ && !hadoopHasOrder ? requested : bucketKey(requested);
  }

  @Override
  public RowKey bucketKey(RowKey requested) {
    if (requested.fields().stream().anyMatch(RowKey.Field::descending)) {
      throw new UsageException(
          "Hadoop needs the keys of MapFiles and buckets to ascend; leave out :desc");
    }
    return keepsRecords(requested) ? requested : asWritable(requested);
  }

  private RowKey asWritable(RowKey key) {
    if (key.writable() != null) {
      return key;
    }
    WritableType type = keyClass(key);
    List<RowKey.Field> fields = new ArrayList<>();
    for (RowKey.Field field : key.fields()) {
      KeyParser parser = field.type();
      if (parser == null || KeyTypes.isExactText(parser)) {
        boolean numeric =
            key.fields().size() == 1
                && (type.keyParser() == ValueParser.INT || ValueParser.isDouble(type.keyParser()));
        parser = numeric ? type.keyParser() : ValueParser.TEXT;
      }
      fields.add(new RowKey.Field(field.index(), field.column(), parser, false));
    }
    return new RowKey(fields, type);
  }

  private WritableType keyClass(RowKey key) {
    String name = options.keyClass();
    if (name == null) {
      boolean integer =
          key.fields().size() == 1 && key.fields().get(0).encoding() == ValueParser.INT;
      return integer ? WritableType.ofLong() : WritableType.ofText();
    }
    WritableType type = WritableType.of(name.contains(".") ? name : HADOOP_IO + name);
    if (!type.isPresent()) {
      throw new UsageException(
          mark("--key-class ")
              + name
              + mark(
                  " is not a Writable that Joist can find; give Text, LongWritable or the like, or its jar with --classpath"));
    }
    return type.withBytesAsText();
  }

  @Override
  public Map<String, byte[]> extras(RowKey key, List<byte[]> splitKeys) throws IOException {
    return isHadoopOrder(key)
        ? Map.of(
            PartitionsFile.NAME, PartitionsFile.write(splitKeys, requireNonNull(key.hadoopType())))
        : Map.of();
  }

  private String classOf(int column) {
    return requireNonNull(source.columns().get(column).stored()).className();
  }

  @Override
  public RowFormat rows(RowKey key, Partitioning partitioning) {
    if (keepsRecords(key)) {

      return format(
          header(
              classOf(0),
              classOf(1),
              source.details() instanceof SequenceHeader from ? from.metadata() : new TreeMap<>()),
          StoredKey.of(key, partitioning, projection.sources(), source.columns()),
          source.columns(),
          SequencePlan::recordEncoder);
    }
    RowKey fileKey = asWritable(key);
    String keyClass = requireNonNull(fileKey.writable()).className();
    int value = valueColumn(key);
    if (value < 0) {
      List<Column> columns = TextColumns.writtenIn(Dialect.CSV, projection.columns());
      List<Column> described = projection.columns();
      int[] indexes = projection.indexes();
      return format(
          header(
              keyClass, WritableType.ofText().className(), SequenceTable.metadata(source, columns)),
          StoredKey.of(key, partitioning, projection.sources(), columns),
          columns,
          () ->
              tableEncoder(
                  fileKey, TextEncoders.of(TextFormat.CSV, Dialect.CSV, indexes, described)));
    }
    boolean sorted = key.writable() != null && partitioning != Partitioning.NONE;
    return format(
        header(keyClass, WritableType.ofText().className(), new TreeMap<>()),
        sorted ? new StoredKey(List.of(KeyColumn.of("key")), null, partitioning) : StoredKey.NONE,
        List.of(Column.of("key"), TextColumns.bare(source.columns().get(value)).named("value")),
        () -> tableEncoder(fileKey, row -> row.text(value)));
  }

  /** The one column that is the value, or -1 for the row. Keys and values stay keys and values. */
  private int valueColumn(RowKey key) {
    if (options.value() != null) {
      return source.indexOf(options.value());
    }
    boolean pairs =
        !source.header()
            && projection.keepsAll(source)
            && source.names().equals(List.of("key", "value"));
    return pairs && key.fields().size() == 1 && key.fields().get(0).index() == 0 ? 1 : -1;
  }

  private RowFormat format(
      SequenceHeader header, StoredKey key, List<Column> columns, RowEncoder.Factory encoders) {
    return new RowFormat(
        key.layout(
            format,
            TextColumns.readAs(Dialect.CSV, columns),
            header.codec(),
            false,
            source.header(),
            columns),
        format == SequenceFormat.MAPFILE
            ? new MapFileWriters(new SequenceContainer(header))
            : new SequenceContainer(header),
        encoders);
  }

  /** Unless the call says otherwise, SequenceFiles are compressed as their input was. */
  SequenceHeader header(String keyClass, String valueClass, SortedMap<String, String> metadata) {

    Codec codec = options.codec();
    Compression compression = options.compression();
    if (codec == null
        && source.details() instanceof SequenceHeader from
        && from.codec() != Codec.NONE) {
      codec = from.codec().canWrite() ? from.codec() : Codec.SNAPPY;
      compression = compression == null ? from.compression() : compression;
    }
    if (codec == null) {
      codec = compression == null ? Codec.NONE : Codec.DEFLATE;
    }

    return SequenceHeader.create(
        keyClass,
        valueClass,
        compression == null ? Compression.BLOCK : compression,
        codec,
        metadata);
  }

  private static RowEncoder recordEncoder() {
    ByteSink out = new ByteSink();
    Slice key = new Slice();
    return row -> {
      Slice view = ((WritableRow) row).serialized(0);
      key.set(view.array(), view.start(), view.length());
      out.clear();
      SequenceContainer.payload(key, ((WritableRow) row).serialized(1), out);
      return out.slice();
    };
  }

  private static RowEncoder tableEncoder(RowKey fileKey, RowEncoder valueText) {
    return textRecords(fileKey.encoder()::serialize, valueText);
  }

  /** Records of a serialized key and a Text. */
  static RowEncoder textRecords(RowEncoder keys, RowEncoder valueText) {
    ByteSink value = new ByteSink();
    ByteSink out = new ByteSink();
    return row -> {
      Slice key = keys.encode(row);
      value.clear();
      WritableType.ofText().fromText(valueText.encode(row), value);
      out.clear();
      SequenceContainer.payload(key, value.slice(), out);
      return out.slice();
    };
  }
}
