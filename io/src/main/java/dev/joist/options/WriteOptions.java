package dev.joist.options;

import dev.joist.codec.Codec;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of an output's format. It is immutable. Null leaves a choice to the output's name
 * or to the input.
 */
public final class WriteOptions implements Serializable, Cloneable {
  /** Nothing is stated. */
  public static final WriteOptions DEFAULT = new WriteOptions();

  private @Nullable String format;
  private @Nullable Codec codec;
  private @Nullable Compression compression;
  private @Nullable Character delimiter;
  private boolean header = true;
  private @Nullable TextDialect dialect;
  private @Nullable String nullWord;

  private @Nullable String keyClass;
  private @Nullable String value;
  private @Nullable NewColumns newColumns;

  private WriteOptions() {}

  /** The format, such as {@code csv}, {@code seq} or {@code parquet}. */
  public WriteOptions withFormat(@Nullable String value) {
    return with(copy -> copy.format = value);
  }

  /** What compresses the files. */
  public WriteOptions withCodec(@Nullable Codec value) {
    return with(copy -> copy.codec = value);
  }

  /** What a SequenceFile's codec is applied to. */
  public WriteOptions withCompression(@Nullable Compression value) {
    return with(copy -> copy.compression = value);
  }

  /** What separates the fields of delimited text. */
  public WriteOptions withDelimiter(@Nullable Character value) {
    return with(copy -> copy.delimiter = value);
  }

  /** Whether text files start with the columns' names, if they have any. */
  public WriteOptions withHeader(boolean value) {
    return with(copy -> copy.header = value);
  }

  /** The Writable for a table's key in a SequenceFile, by its simple or full name. */
  public WriteOptions withKeyClass(@Nullable String value) {
    return with(copy -> copy.keyClass = value);
  }

  /** The column that is a SequenceFile's value, in place of the row. */
  public WriteOptions withValue(@Nullable String value) {
    return with(copy -> copy.value = value);
  }

  /** The program whose text is written. It gives way to the other options. */
  public WriteOptions withDialect(@Nullable TextDialect value) {
    return with(copy -> copy.dialect = value);
  }

  public @Nullable TextDialect dialect() {
    return dialect;
  }

  /** The text that stands for a null or missing value. */
  public WriteOptions withNullWord(@Nullable String value) {
    return with(copy -> copy.nullWord = value);
  }

  /** What becomes of a column that an existing table lacks. With null, it is an error. */
  public WriteOptions withNewColumns(@Nullable NewColumns value) {
    return with(copy -> copy.newColumns = value);
  }

  public @Nullable NewColumns newColumns() {
    return newColumns;
  }

  public @Nullable String nullWord() {
    return nullWord;
  }

  public @Nullable String format() {
    return format;
  }

  public @Nullable Codec codec() {
    return codec;
  }

  public @Nullable Compression compression() {
    return compression;
  }

  public @Nullable Character delimiter() {
    return delimiter;
  }

  /** Whether a header is written. No dialect has one. */
  public boolean header() {
    return header && dialect == null;
  }

  public @Nullable String keyClass() {
    return keyClass;
  }

  public @Nullable String value() {
    return value;
  }

  /** The options that are stated, apart from the format, by their names on the command line. */
  public List<String> stated() {
    Map<String, Boolean> all = new LinkedHashMap<>();
    all.put("--codec", codec != null);
    all.put("--compression", compression != null);
    all.put("--output-delimiter", delimiter != null);
    all.put("--output-dialect", dialect != null);
    all.put("--output-null", nullWord != null);
    all.put("--no-output-header", !header);
    all.put("--key-class", keyClass != null);
    all.put("--value", value != null);
    return all.keySet().stream().filter(all::get).toList();
  }

  private WriteOptions with(Consumer<WriteOptions> change) {
    try {
      WriteOptions copy = (WriteOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
