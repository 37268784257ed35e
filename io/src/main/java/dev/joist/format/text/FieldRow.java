package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.Slice;
import dev.joist.format.Dialect;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row of delimited text. Fields stay where they are, quotes and all, until asked for. */
abstract sealed class FieldRow extends ScannedRow permits DelimitedRow, EscapedRow {
  final Dialect dialect;
  final byte delimiter;
  final int quote;

  // Field i lies between bounds[i] and bounds[i + 1], both left out:
  //
  //      1 , " a , b " , x
  //    ^   ^           ^   ^
  //
  // Fields past the last column are only counted. The spare slot takes their bounds.
  final int[] bounds;

  int fields;
  int fieldWithTextAfterQuote;

  /** Whether a field that is not in quotes holds one. That is allowed, but rare. */
  boolean strayQuote;

  /** Whether this stands for an empty row that the call asked to keep. */
  boolean keptEmpty;

  private final int columns;
  private final byte @Nullable [] nullWord;

  FieldRow(Dialect dialect, int columns) {
    String word = dialect.nullWord();
    this.dialect = dialect;
    this.delimiter = dialect.delimiter();
    this.quote = dialect.quote();
    this.nullWord = word == null ? null : word.getBytes(UTF_8);
    this.columns = columns;
    this.bounds = new int[columns + 2];
  }

  /** The scanner of a dialect. */
  static FieldRow of(Dialect dialect, int columns) {
    return dialect.hasEscapes()
        ? new EscapedRow(dialect, columns)
        : new DelimitedRow(dialect, columns);
  }

  /** Takes the rest of a row whose quotes are open at {@code from}. */
  abstract void scanFromInsideQuotes(byte[] bytes, int from, int limit);

  /** The place of the delimiter before a field, or of the row's end. */
  abstract int bound(int number);

  final void begin(byte[] bytes, int from) {
    // Storing a reference costs a write barrier, and the array seldom changes.
    if (array != bytes) {
      array = bytes;
    }
    start = from;
    bounds[0] = from - 1;
    fields = 0;
    innerBreaks = 0;
    fieldWithTextAfterQuote = 0;
    strayQuote = false;
    quoted = false;
    unclosed = false;
    ascii = true;
  }

  final void endField(int at) {
    bounds[Math.min(++fields, bounds.length - 1)] = at;
  }

  final int columns() {
    return columns;
  }

  /** Whether each opening quote has its closing one, at the end of the field. */
  final boolean isWellQuoted() {
    return !unclosed && fieldWithTextAfterQuote == 0;
  }

  final boolean fits() {
    return fields == columns && isWellQuoted();
  }

  @Override
  boolean isSound() {
    return fits() && !strayQuote;
  }

  final boolean endsWithDelimiter() {
    return end > start && array[end - 1] == delimiter;
  }

  @Override
  final boolean isBlank() {
    return isBlank(array, start, end, delimiter);
  }

  /** Only delimiters and spaces. A field in quotes was put there on purpose, even an empty one. */
  static boolean isBlank(byte[] bytes, int from, int to, byte delimiter) {
    int at = from;
    while (at < to && (bytes[at] == delimiter || Bytes.isSpace(bytes[at]))) {
      at++;
    }
    return at == to;
  }

  @Override
  final @Nullable String problem() {
    return fits() ? null : describeProblem();
  }

  private String describeProblem() {
    if (fieldWithTextAfterQuote != 0) {
      return "field %d has text after its closing quote, in %s; write a quote inside quotes as \"\", or say %s"
          .formatted(fieldWithTextAfterQuote, whole().quoted(), otherReadings());
    }
    return "expected %d %s but found %d, in %s; %s%s"
        .formatted(
            columns,
            columns == 1 ? "field" : "fields",
            fields,
            whole().quoted(),
            fields < columns
                ? mark(
                    "--ragged fills short rows, and --skip-footer N leaves out lines below the table")
                : mark("mend the row, or check --delimiter and --skip-lines"),
            mayBeEscaped() ? "; or say " + otherReadings() : "");
  }

  /** The options under which a row with odd quotes or backslashes may be sound. */
  final String otherReadings() {
    if (!mayBeEscaped()) {
      return mark("--quote none if quotes are ordinary characters");
    }
    return delimiter == '\t'
        ? mark("--dialect mysql or --dialect postgres if backslashes are escapes")
        : mark("--dialect spark or --escape '\\' if backslashes are escapes");
  }

  private boolean mayBeEscaped() {
    return !dialect.hasEscapes() && IntStream.range(start, end).anyMatch(at -> array[at] == '\\');
  }

  /** Neighbouring fields as they stand, with the delimiters between them. */
  final Slice raw(int first, int last) {
    int from = bound(first) + 1;
    return view.set(array, from, bound(last + 1) - from);
  }

  @Override
  public final boolean isNull(int column) {
    return nullWord != null && isNullWord(bound(column) + 1, bound(column + 1));
  }

  final boolean isNullWord(int from, int to) {
    byte[] word = nullWord;
    return word != null
        && to - from == word.length
        && Arrays.equals(array, from, to, word, 0, word.length);
  }
}
