package dev.joist.format;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.writable.WritableType;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a manifest says apart from its parts.
 *
 * @param header whether text parts start with the columns' names
 * @param named whether the columns have names of their own, rather than numbers
 * @param key what each part is sorted by; empty if by nothing that the rows still hold
 * @param keyClass the Writable that the key's columns are joined into, as {@link RowKey} says
 */
public record Layout(
    Format format,
    Dialect dialect,
    Codec codec,
    boolean header,
    boolean named,
    List<Column> columns,
    List<KeyColumn> key,
    @Nullable String keyClass,
    Partitioning partitioning)
    implements Serializable {
  public Layout {
    columns = List.copyOf(columns);
    key = List.copyOf(key);
  }

  /** This layout with other columns, in no known order. */
  public Layout withColumns(List<Column> others) {
    return new Layout(
        format, dialect, codec, header, named, others, List.of(), null, Partitioning.NONE);
  }

  /** The names of the columns. */
  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  /** The name that MapReduce would give a part. */
  public String partName(int partition, int partitions) {
    // All numbers have one width, so that the order of the names is the order of the parts.
    int width = Math.max(5, Integer.toString(partitions - 1).length());
    String number = Integer.toString(partition);
    return "part-r-" + "0".repeat(width - number.length()) + number + format.partSuffix(codec);
  }

  /** The file that holds the rows of a part. */
  public Path dataOf(Path part) {
    return format.dataOf(part);
  }

  /** The schema that the manifest gives the rows. Only a header can add the Writables' classes. */
  public Schema schema(String name) {
    return new Schema(name, format, columns, named, null);
  }

  /**
   * The key, bound to the schema that the parts are read with. Its columns are known by their
   * places, since a plan may have renamed them.
   */
  public RowKey rowKey(Schema schema) {
    List<Column> asStored = new ArrayList<>(schema.columns());
    for (int place = 0; place < Math.min(asStored.size(), columns.size()); place++) {
      asStored.set(place, asStored.get(place).named(columns.get(place).name()));
    }
    RowKey fields =
        new RowKey(
            RowKey.of(schema.withColumns(asStored), key).fields().stream()
                .map(
                    field ->
                        new RowKey.Field(
                            field.index(),
                            schema.columns().get(field.index()),
                            field.type(),
                            field.descending()))
                .toList(),
            null);
    RowKey bound =
        keyClass == null ? fields : fields.as(WritableType.of(keyClass).withBytesAsText());
    if (partitioning == Partitioning.HADOOP_HASH && bound.hadoopType() == null) {
      throw new BadDataException(
          "%s: its %s is damaged: hadoop-hash needs a key that is one ascending Writable"
              .formatted(schema.name(), "_manifest.json"));
    }
    return bound;
  }
}
