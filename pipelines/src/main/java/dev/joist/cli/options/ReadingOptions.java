package dev.joist.cli.options;

import dev.joist.UsageException;
import dev.joist.options.Input;
import dev.joist.options.ReadOptions;
import dev.joist.options.SuspectRows;
import dev.joist.options.TextDialect;
import java.lang.reflect.Member;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;

/** The options that say how inputs are read. Each applies to all of them, or to one after --for. */
public final class ReadingOptions {
  private static final int ORDER = Topics.READING;

  /** The name of the option that turns to one input. */
  public static final String FOR = "--for";

  /** What {@code --where} takes, here and in a search. */
  public static final String WHERE_LABEL = "'COLUMN OP VALUE'";

  /** What it does. */
  public static final String WHERE_DESCRIPTION =
      "Keep only these rows. OP is =, !=, <, <=, >, >= or 'in a,b,c'. Repeatable.";

  private ReadOptions shared = ReadOptions.DEFAULT;
  private final SortedMap<Integer, ReadOptions> own = new TreeMap<>();

  /** The input of the latest --for, from 1; null before the first. */
  private @Nullable Integer current;

  @Option(
      names = "--input-format",
      order = ORDER,
      paramLabel = "F",
      completionCandidates = FormatWords.class,
      description =
          "csv, tsv, jsonl, parquet, avro, orc, seq, mapfile, lines, kv, fixed or tera. By default the manifest, the first bytes or the extension decides.")
  void format(String format) {
    set(options -> options.withFormat(format));
  }

  @Option(
      names = "--delimiter",
      order = ORDER + 1,
      paramLabel = "C",
      converter = Delimiter.class,
      description = "What separates fields: one character, or 'tab'.")
  void delimiter(Character delimiter) {
    set(options -> options.withDelimiter(delimiter));
  }

  @Option(names = "--header", order = ORDER + 2, description = "The first row names the columns.")
  void header(boolean given) {
    set(options -> options.withHeader(given));
  }

  @Option(
      names = "--no-header",
      order = ORDER + 3,
      description = "The first row is data; columns are 1, 2, 3 and so on.")
  void noHeader(boolean given) {
    header(!given);
  }

  @Option(
      names = "--columns",
      order = ORDER + 4,
      paramLabel = "a,b,c",
      description = "Names for a file with no header.")
  void columns(String names) {
    set(options -> options.withColumnList(names));
  }

  @Option(
      names = "--skip-lines",
      order = ORDER + 5,
      paramLabel = "N",
      description = "Lines to skip at the top of each file.")
  void skipLines(Integer lines) {
    set(options -> options.withSkipLines(lines));
  }

  @Option(
      names = "--encoding",
      order = ORDER + 6,
      paramLabel = "NAME",
      description = "The character set (default: UTF-8); 'bytes' passes anything.")
  void encoding(String name) {
    set(options -> options.withEncoding(name));
  }

  @Option(
      names = "--layout",
      order = ORDER + 7,
      paramLabel = "NAME:FROM-TO,...",
      description = "The columns of a fixed-width file, from 1, inclusive.")
  void layout(String layout) {
    set(options -> options.withLayout(layout));
  }

  @Option(
      names = "--bytes",
      order = ORDER + 8,
      paramLabel = "hex|text",
      description = "How a BytesWritable is read and shown (default: hex).")
  void bytes(BytesOption.Bytes bytes) {
    set(options -> options.withBytesAsText(bytes == BytesOption.Bytes.TEXT));
  }

  /** Picocli passes all values so far, each time that it meets one. */
  @Option(
      names = "--null",
      order = ORDER + 9,
      paramLabel = "[COLUMN=]TEXT",
      description = "A value that means missing. Repeatable.")
  void nulls(List<String> soFar) {
    if (!soFar.isEmpty()) {
      set(options -> options.withNulls(withLast(options.nulls(), soFar)));
    }
  }

  @Option(
      names = "--where",
      order = ORDER + 10,
      paramLabel = WHERE_LABEL,
      description = WHERE_DESCRIPTION)
  void where(List<String> soFar) {
    if (!soFar.isEmpty()) {
      set(options -> options.withConditions(withLast(options.conditions(), soFar)));
    }
  }

  @Option(
      names = FOR,
      order = ORDER + 11,
      paramLabel = "N",
      description = "The reading options that follow are for input N alone.")
  void scope(int input) {
    current = input;
    set(options -> options);
  }

  /** Whether an option is one of these, and so may be given for each input. */
  public static boolean declares(ArgSpec option) {
    return option.userObject() instanceof Member member
        && member.getDeclaringClass() == ReadingOptions.class;
  }

  @Option(
      names = "--require-success",
      order = ORDER + 30,
      description = "An input folder must hold _SUCCESS.")
  void requireSuccess(boolean given) {
    set(options -> options.withRequireSuccess(given));
  }

  @Option(
      names = "--types",
      order = ORDER + 29,
      paramLabel = "COLUMN:TYPE,...",
      description =
          "Fixes the types of columns, such as id:int,price:decimal(10,2),day:date,zip:text.")
  void types(List<String> soFar) {
    if (!soFar.isEmpty()) {
      set(options -> options.withTypes(withLast(options.types(), soFar)));
    }
  }

  @Option(
      names = "--dialect",
      order = ORDER + 20,
      paramLabel = "D",
      description =
          "hive, postgres, mysql or spark: that program's text, with no header. Other options win.")
  void dialect(TextDialect dialect) {
    set(options -> options.withDialect(dialect));
  }

  @Option(
      names = "--quote",
      order = ORDER + 21,
      paramLabel = "C|none",
      description = "What encloses a field.")
  void quote(String quote) {
    set(options -> options.withQuote(quote));
  }

  @Option(
      names = "--escape",
      order = ORDER + 22,
      paramLabel = "C|none",
      description = "What takes the meaning from the next character.")
  void escape(String escape) {
    set(options -> options.withEscape(escape));
  }

  @Option(
      names = "--ragged",
      order = ORDER + 23,
      description = "Fill short rows with missing values.")
  void ragged(boolean given) {
    set(options -> options.withRagged(given));
  }

  @Option(
      names = "--skip-footer",
      order = ORDER + 24,
      paramLabel = "N",
      description = "Lines to skip at the end of each file.")
  void skipFooter(Integer lines) {
    set(options -> options.withSkipFooter(lines));
  }

  @Option(
      names = "--keep-empty",
      order = ORDER + 25,
      description = "Read empty rows as rows of missing values.")
  void keepEmpty(boolean given) {
    set(options -> options.withKeepEmpty(given));
  }

  @Option(
      names = "--suspect-rows",
      order = ORDER + 26,
      paramLabel = "keep|skip",
      description =
          "For a repeated header, a row of units or a last row of totals (default: an error).")
  void suspectRows(SuspectRows choice) {
    set(options -> options.withSuspectRows(choice));
  }

  @Option(
      names = "--union",
      order = ORDER + 27,
      description = "Files may differ in their columns; those that one lacks are missing.")
  void union(boolean given) {
    set(options -> options.withUnion(given));
  }

  @Option(
      names = "--snapshot",
      order = ORDER + 28,
      paramLabel = "ID",
      description = "The version of an Iceberg or Delta table: an id, a tag, a branch or a time.")
  void snapshot(String version) {
    set(options -> options.withSnapshot(version));
  }

  private void set(UnaryOperator<ReadOptions> change) {
    if (current == null) {
      shared = change.apply(shared);
    } else {
      own.put(current, change.apply(own.getOrDefault(current, ReadOptions.DEFAULT)));
    }
  }

  private static List<String> withLast(List<String> values, List<String> soFar) {
    return Stream.concat(values.stream(), Stream.of(soFar.get(soFar.size() - 1))).toList();
  }

  /** The options that are for all inputs. */
  public ReadOptions shared() {
    return shared;
  }

  /** The inputs, each with the options that are for it alone. */
  public List<Input> inputs(List<String> paths) {
    for (int input : own.keySet()) {
      if (input < 1 || input > paths.size()) {
        throw new UsageException(
            "--for " + input + " names no input; they are numbered from 1 to " + paths.size());
      }
    }
    return IntStream.range(0, paths.size())
        .mapToObj(i -> new Input(paths.get(i), own.getOrDefault(i + 1, ReadOptions.DEFAULT)))
        .toList();
  }

  /** The one input of a command, with all options. */
  public Input input(String path) {
    return new Input(path, inputs(List.of(path)).get(0).options().over(shared));
  }
}
