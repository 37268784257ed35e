package dev.joist.options;

import dev.joist.core.text.CommaLists;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the files of an input are read. It is immutable. Null leaves a choice to the files. */
public final class ReadOptions implements Serializable, Cloneable {
  /** Nothing is stated. */
  public static final ReadOptions DEFAULT = new ReadOptions();

  private @Nullable String format;
  private @Nullable Character delimiter;
  private @Nullable Boolean header;
  private List<String> columns = List.of();
  private @Nullable Integer skipLines;
  private @Nullable String encoding;
  private @Nullable String layout;
  private @Nullable Boolean bytesAsText;
  private List<String> nulls = List.of();
  private List<String> conditions = List.of();
  private List<String> types = List.of();
  private boolean requireSuccess;
  private @Nullable TextDialect dialect;
  private @Nullable String quote;
  private @Nullable String escape;
  private boolean ragged;
  private @Nullable Integer skipFooter;
  private boolean keepEmpty;
  private @Nullable SuspectRows suspectRows;
  private boolean union;
  private @Nullable String snapshot;

  private ReadOptions() {}

  /**
   * The format of files that neither a manifest nor their first bytes decide, such as {@code csv}.
   */
  public ReadOptions withFormat(@Nullable String value) {
    return with(copy -> copy.format = value);
  }

  /** What separates the fields of delimited text. */
  public ReadOptions withDelimiter(@Nullable Character value) {
    return with(copy -> copy.delimiter = value);
  }

  /** Whether the first row names the columns. */
  public ReadOptions withHeader(@Nullable Boolean value) {
    return with(copy -> copy.header = value);
  }

  /** Names for a file with no header or, with a header, names that replace it. */
  public ReadOptions withColumns(List<String> value) {
    return with(copy -> copy.columns = List.copyOf(value));
  }

  /** How many lines stand above the table in each file. */
  public ReadOptions withSkipLines(@Nullable Integer value) {
    return with(copy -> copy.skipLines = value);
  }

  /** The character set, or {@code bytes} to pass anything. */
  public ReadOptions withEncoding(@Nullable String value) {
    return with(copy -> copy.encoding = value);
  }

  /** The columns of a fixed-width file, such as {@code year:16-19,temp:88-92}. */
  public ReadOptions withLayout(@Nullable String value) {
    return with(copy -> copy.layout = value);
  }

  /** Whether a BytesWritable is read and shown as UTF-8 rather than hex. */
  public ReadOptions withBytesAsText(@Nullable Boolean value) {
    return with(copy -> copy.bytesAsText = value);
  }

  /** Values that mean missing, each as {@code TEXT} or {@code COLUMN=TEXT}. */
  public ReadOptions withNulls(List<String> value) {
    return with(copy -> copy.nulls = List.copyOf(value));
  }

  /** Conditions that rows must pass as they are read, each as {@code COLUMN OP VALUE}. */
  public ReadOptions withConditions(List<String> value) {
    return with(copy -> copy.conditions = List.copyOf(value));
  }

  /** Types for columns, each as {@code COLUMN:TYPE} or as several of those joined by commas. */
  public ReadOptions withTypes(List<String> value) {
    return with(copy -> copy.types = List.copyOf(value));
  }

  public List<String> types() {
    return types;
  }

  /** Whether an input folder must hold {@code _SUCCESS}. */
  public ReadOptions withRequireSuccess(boolean value) {
    return with(copy -> copy.requireSuccess = value);
  }

  /** The program whose text this is. It gives way to the other options. */
  public ReadOptions withDialect(@Nullable TextDialect value) {
    return with(copy -> copy.dialect = value);
  }

  public @Nullable TextDialect dialect() {
    return dialect;
  }

  /** The character that encloses fields, or {@code none}. */
  public ReadOptions withQuote(@Nullable String value) {
    return with(copy -> copy.quote = value);
  }

  public @Nullable String quote() {
    return quote;
  }

  /** The character that takes the meaning from the next, or {@code none}. */
  public ReadOptions withEscape(@Nullable String value) {
    return with(copy -> copy.escape = value);
  }

  public @Nullable String escape() {
    return escape;
  }

  /** Whether short rows are filled with missing values. */
  public ReadOptions withRagged(boolean value) {
    return with(copy -> copy.ragged = value);
  }

  public boolean ragged() {
    return ragged;
  }

  /** How many lines stand below the table in each file, empty ones included. */
  public ReadOptions withSkipFooter(@Nullable Integer value) {
    return with(copy -> copy.skipFooter = value);
  }

  public @Nullable Integer skipFooter() {
    return skipFooter;
  }

  /** Whether empty rows are rows of missing values. */
  public ReadOptions withKeepEmpty(boolean value) {
    return with(copy -> copy.keepEmpty = value);
  }

  public boolean keepEmpty() {
    return keepEmpty;
  }

  /**
   * What becomes of rows that look like a header, units or totals. By default they are bad rows.
   */
  public ReadOptions withSuspectRows(@Nullable SuspectRows value) {
    return with(copy -> copy.suspectRows = value);
  }

  public @Nullable SuspectRows suspectRows() {
    return suspectRows;
  }

  /** Whether the files may differ in their columns. Those that a file lacks are missing. */
  public ReadOptions withUnion(boolean value) {
    return with(copy -> copy.union = value);
  }

  public boolean union() {
    return union;
  }

  /**
   * The version of an Iceberg or Delta table to read: its id or number, a tag, a branch or a time.
   */
  public ReadOptions withSnapshot(@Nullable String value) {
    return with(copy -> copy.snapshot = value);
  }

  public @Nullable String snapshot() {
    return snapshot;
  }

  /**
   * The options that are stated and that only some formats take, by their names on the command
   * line.
   */
  public List<String> stated() {
    Map<String, Boolean> all = new LinkedHashMap<>();
    all.put("--input-format", format != null);
    all.put("--dialect", dialect != null);
    all.put("--delimiter", delimiter != null);
    all.put("--quote", quote != null);
    all.put("--escape", escape != null);
    all.put("--header", Objects.equals(header, true));
    all.put("--no-header", Objects.equals(header, false));
    all.put("--columns", !columns.isEmpty());
    all.put("--skip-lines", skipLines != null);
    all.put("--skip-footer", skipFooter != null);
    all.put("--ragged", ragged);
    all.put("--keep-empty", keepEmpty);
    all.put("--suspect-rows", suspectRows != null);
    all.put("--encoding", encoding != null);
    all.put("--layout", layout != null);
    all.put("--bytes", bytesAsText != null);
    all.put("--snapshot", snapshot != null);
    return all.keySet().stream().filter(all::get).toList();
  }

  public @Nullable String format() {
    return format;
  }

  public @Nullable Character delimiter() {
    return delimiter;
  }

  public @Nullable Boolean header() {
    return header;
  }

  public List<String> columns() {
    return columns;
  }

  public @Nullable Integer skipLines() {
    return skipLines;
  }

  public @Nullable String encoding() {
    return encoding;
  }

  public @Nullable String layout() {
    return layout;
  }

  public @Nullable Boolean bytesAsText() {
    return bytesAsText;
  }

  public List<String> nulls() {
    return nulls;
  }

  public List<String> conditions() {
    return conditions;
  }

  public boolean requireSuccess() {
    return requireSuccess;
  }

  /** The same names as one list, in which a name that holds a comma has double quotes. */
  public ReadOptions withColumnList(String names) {
    return withColumns(CommaLists.split(names, ',').stream().map(CommaLists::unquote).toList());
  }

  /** These options where they say anything, and otherwise the shared ones. Lists of both count. */
  public ReadOptions over(ReadOptions shared) {
    // Whether there is a header, and the columns' names, are one choice.
    ReadOptions naming = header != null || !columns.isEmpty() ? this : shared;
    return with(
        both -> {
          both.format = either(format, shared.format);
          both.delimiter = either(delimiter, shared.delimiter);
          both.header = naming.header;
          both.dialect = either(dialect, shared.dialect);
          both.quote = either(quote, shared.quote);
          both.escape = either(escape, shared.escape);
          both.ragged = ragged || shared.ragged;
          both.skipFooter = either(skipFooter, shared.skipFooter);
          both.keepEmpty = keepEmpty || shared.keepEmpty;
          both.suspectRows = either(suspectRows, shared.suspectRows);
          both.union = union || shared.union;
          both.snapshot = either(snapshot, shared.snapshot);

          both.columns = naming.columns;
          both.skipLines = either(skipLines, shared.skipLines);
          both.encoding = either(encoding, shared.encoding);
          both.layout = either(layout, shared.layout);
          both.bytesAsText = either(bytesAsText, shared.bytesAsText);
          both.nulls = Stream.concat(shared.nulls.stream(), nulls.stream()).toList();
          both.conditions = Stream.concat(shared.conditions.stream(), conditions.stream()).toList();
          both.types = Stream.concat(shared.types.stream(), types.stream()).toList();
          both.requireSuccess = requireSuccess || shared.requireSuccess;
        });
  }

  private static <T> @Nullable T either(@Nullable T own, @Nullable T shared) {
    return own != null ? own : shared;
  }

  private ReadOptions with(Consumer<ReadOptions> change) {
    try {
      ReadOptions copy = (ReadOptions) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
