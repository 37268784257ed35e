package dev.joist;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something that a message may tell the user to set or call, with its name on the command line and
 * its name in Java. A {@link Wording} chooses between them.
 */
@SuppressWarnings("ImmutableEnumChecker") // A Value is immutable.
public enum OptionName {
  INPUT_FORMAT("--input-format", "ReadOptions.withFormat(%s)", text("csv|tsv|jsonl|lines")),
  DIALECT(
      "--dialect", "ReadOptions.withDialect(TextDialect.%s)", choice("hive|mysql|postgres|spark")),
  DELIMITER("--delimiter", "ReadOptions.withDelimiter"),
  QUOTE("--quote", "ReadOptions.withQuote(%s)", text("none")),
  ESCAPE("--escape", "ReadOptions.withEscape(%s)", text("none")),
  HEADER("--header", "ReadOptions.withHeader(true)"),
  NO_HEADER("--no-header", "ReadOptions.withHeader(false)"),
  COLUMNS("--columns", "ReadOptions.withColumns"),
  SKIP_LINES("--skip-lines", "ReadOptions.withSkipLines(%s)", number()),
  SKIP_FOOTER("--skip-footer", "ReadOptions.withSkipFooter(%s)", number()),
  RAGGED("--ragged", "ReadOptions.withRagged(true)"),
  KEEP_EMPTY("--keep-empty", "ReadOptions.withKeepEmpty(true)"),
  SUSPECT_ROWS(
      "--suspect-rows", "ReadOptions.withSuspectRows(SuspectRows.%s)", choice("skip|keep")),
  ENCODING("--encoding", "ReadOptions.withEncoding(%s)", text("bytes")),
  LAYOUT("--layout", "ReadOptions.withLayout"),
  BYTES("--bytes", "ReadOptions.withBytesAsText"),
  NULL("--null", "ReadOptions.withNulls(List.of(%s))", text()),
  TYPES("--types", "ReadOptions.withTypes(List.of(%s))", text()),
  UNION("--union", "ReadOptions.withUnion(true)"),
  SNAPSHOT("--snapshot", "ReadOptions.withSnapshot"),
  REQUIRE_SUCCESS("--require-success", "ReadOptions.withRequireSuccess(true)"),
  FOLLOW_LINKS("--follow-links", "Table.filesLinkedUnder"),
  CLASSPATH("--classpath", "the JVM's classpath"),
  HADOOP_SETTING("-D", "the Hadoop setting"),

  WHERE("--where", "Table.where(%s)", text()),
  FILTER("--filter", "Table.filter(%s)", text()),
  HAVING("--having", "Table.having(%s)", text()),
  ADD("--add", "Table.add(%s)", text()),
  UNNEST("--unnest", "Table.unnest(%s)", text()),
  SELECT("--select", "Table.select(%s)", text()),
  LIMIT("--limit", "Table.limit(%s)", number()),
  KEY("--key", "key"),
  UNIQUE("--unique", "unique()"),
  SPLIT_POINTS("--split-points", "Table.withSplitPoints"),
  BUCKETS("--buckets", "Table.bucketBy(%s, key)", number()),
  LIKE("--like", "Table.bucketLike(%s)", text()),
  ROWS("--rows", "rows"),
  ORDER("--order", "orderBy"),
  FIRST("--first", "Grouping.first(%s)", number()),
  AGG("--agg", "Grouping.aggregate"),
  WINDOW("--window", "Grouping.window"),
  ON("--on", "On.on(%s)", text()),
  TYPE("--type", "On.as(On.Type.%s)", choice("inner|left")),
  STRATEGY("--strategy", "On.by(JoinStrategy.%s)", choice("auto|tagged|cogroup|broadcast|bucket")),
  ASOF("--asof", "On.asOf(%s)", text()),
  TOLERANCE("--tolerance", "the tolerance of On.asOf"),
  RANGE("--range", "On.inRange(%s)", text()),
  OPEN_ENDS("--open-ends", "On.withOpenEnds()"),
  WITH_OLD("--with-old", "Table.withOld()"),
  IGNORE("--ignore", "Table.ignoring"),
  ABSENT("--absent", "Changes.withAbsent(Absent.%s)", choice("keep|null")),
  HISTORY("--history", "Changes.withHistory"),
  NEW_COLUMNS("--new-columns", "withNewColumns(NewColumns.%s)", choice("add|drop")),

  OUTPUT("-o", "Table.write(%s)", text()),
  OVERWRITE("--overwrite", "Write.withOverwrite()"),
  OVERWRITE_PARTITIONS("--overwrite-partitions", "Write.withOverwrittenPartitions()"),
  PARTITION_BY("--partition-by", "Write.partitionBy"),
  FORMAT("--format", "Write.as(%s)", text("csv|tsv|jsonl|seq|mapfile|parquet|avro|orc")),
  CODEC("--codec", "WriteOptions.withCodec"),
  COMPRESSION("--compression", "WriteOptions.withCompression"),
  OUTPUT_DELIMITER("--output-delimiter", "WriteOptions.withDelimiter"),
  OUTPUT_DIALECT(
      "--output-dialect",
      "WriteOptions.withDialect(TextDialect.%s)",
      choice("hive|mysql|postgres|spark")),
  OUTPUT_NULL("--output-null", "WriteOptions.withNullWord"),
  NO_OUTPUT_HEADER("--no-output-header", "WriteOptions.withHeader(false)"),
  KEY_CLASS("--key-class", "WriteOptions.withKeyClass(%s)", text("Text")),
  VALUE("--value", "WriteOptions.withValue"),
  FAMILY("--family", "LoadOptions.withFamily(%s)", text()),
  ROW_KEY("--row-key", "LoadOptions.withRowKey"),
  TIMESTAMP("--timestamp", "LoadOptions.withTimestamp"),
  APPEND("--append", "LoadOptions.withAppend(true)"),
  FILE_BYTES("--file-bytes", "Compaction.withFileBytes"),

  PARTITIONS("--partitions", "JobOptions.withPartitions(%s)", number()),
  SPLIT_BYTES("--split-bytes", "JobOptions.withSplitBytes(%sL)", number()),
  NO_SPLIT("--no-split", "JobOptions.withWholeFiles(true)"),
  REJECTS("--rejects", "JobOptions.withRejects(%s)", text()),
  MAX_REJECTS("--max-rejects", "JobOptions.withMaxRejects(%sL)", number()),
  MIN_ROWS("--min-rows", "JobOptions.withMinRows(%sL)", number()),
  MAX_ROWS("--max-rows", "JobOptions.withMaxRows(%sL)", number()),
  CHECK("--check", "JobOptions.withChecks(List.of(%s))", text()),

  SORT("joist sort", "Table.sortBy"),
  SORT_UNIQUE("joist sort --unique", "Table.sortBy(key).unique()"),
  BUCKET("joist bucket", "Table.bucketBy"),
  CONVERT("joist convert", "Table.write"),
  REINDEX("joist reindex", "Session.reindex");

  /** Text in either kind of quotes, or one word with a mark inside that no English word has. */
  private static final String TEXT = "'.*?'|\".*?\"|[^\\s,;]*[^\\s,;.(][:=./][^\\s,;]*[^\\s,;.:]";

  /** What may follow an option's name in a message as its value, and how Java would write that. */
  private record Value(Pattern pattern, Kind kind) {
    enum Kind {
      NUMBER,
      CONSTANT,
      STRING
    }

    Value(String alternatives, Kind kind) {
      this(Pattern.compile(" (" + alternatives + ")(?=[\\s,;:)]|$)"), kind);
    }

    String inJava(String typed) {
      return switch (kind) {
        case NUMBER -> typed;
        case CONSTANT -> typed.toUpperCase(Locale.ROOT);
        case STRING -> {
          boolean quoted = typed.length() > 1 && typed.matches("(['\"]).*\\1");
          String bare = quoted ? typed.substring(1, typed.length() - 1) : typed;
          yield '"' + bare.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
      };
    }
  }

  private final String flag;
  private final String call;
  private final @Nullable Value value;

  OptionName(String flag, String call) {
    this(flag, call, null);
  }

  /** The call has {@code %s} where the value goes. */
  OptionName(String flag, String call, @Nullable Value value) {
    this.flag = flag;
    this.call = call;
    this.value = value;
  }

  private static Value number() {
    return new Value("\\d+", Value.Kind.NUMBER);
  }

  private static Value choice(String words) {
    return new Value(words, Value.Kind.CONSTANT);
  }

  private static Value text() {
    return new Value(TEXT, Value.Kind.STRING);
  }

  private static Value text(String words) {
    return new Value(words + "|" + TEXT, Value.Kind.STRING);
  }

  /** As it is typed on the command line, such as {@code --skip-lines}. */
  public String flag() {
    return flag;
  }

  /** As it is known in Java, such as {@code ReadOptions.withSkipLines}. */
  public String method() {
    return value == null ? call : call.substring(0, call.indexOf('('));
  }

  String call(@Nullable String typed) {
    return value == null || typed == null ? method() : call.formatted(value.inJava(typed));
  }

  /** Matches a space and a value; null if a message gives it none. */
  @Nullable Pattern valuePattern() {
    return value == null ? null : value.pattern();
  }

  /** Whether it is given with no value. */
  boolean isSwitch() {
    return call.matches(".*\\((|true|false)\\)");
  }
}
