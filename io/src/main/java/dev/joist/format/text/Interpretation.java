package dev.joist.format.text;

import static java.util.stream.Collectors.toSet;

import dev.joist.format.Dialect;
import dev.joist.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The top of a file as one delimiter would have it: which row is the header, and how well the rows
 * below fit. The first row is the header unless there is evidence that it is a title.
 */
final class Interpretation {
  private static final int MOST_TITLE_ROWS = 30;

  /**
   * A unit of measure, in lower case: anything in brackets, a currency, a ratio, or a common
   * symbol.
   */
  private static final Pattern UNIT =
      Pattern.compile(
          "[(\\[].+[)\\]]|(in )?(%|\\p{Sc}|eur|usd|gbp|chf|jpy|cny|inr|cad|aud)|\u00b0[cf]?|deg ?[cf]?|(?!n/a)\\p{L}{1,3}/\\p{L}{1,3}"
              + "|[kcm]m|[km]g|ml|ms|[km]wh?|[km]?hz|[hk]pa|[kmg]b|lbs?|oz|ft|mph|pcs|ppm|sec|min|units?|percent|(second|minute|hour|day|year|meter|metre)s");

  /** How sure it is that the rows above the header are a title. */
  enum Title {
    NONE,
    /** The call names a column of the header, or a gap or {@code #} sets the title apart. */
    SURE,
    /** Captions stand above a row of names. */
    LIKELY,
    /** It could as well be a header over rows that do not fit it. */
    DOUBTFUL
  }

  private final Window window;
  private final Dialect dialect;
  private final List<SampleRow> rows;
  private final TextOptions options;
  private final Set<String> referenced;
  private int header;
  private Title title = Title.NONE;

  Interpretation(Window window, Dialect dialect, TextOptions options) {
    this.window = window;
    this.dialect = dialect;
    this.options = options;
    this.rows = SampleRow.read(window, dialect);
    // A number names a column by its place, and says nothing of the header.
    this.referenced =
        options.wantedColumns().stream()
            .map(Schema::normal)
            .filter(name -> !name.isEmpty() && !SampleRow.isNumeric(name))
            .collect(toSet());
    if (options.hasHeader()
        && options.given().skipLines() == null
        && !options.namesProgram()
        && !findNamedHeader()) {
      findHeaderByShape();
    }
  }

  private boolean findNamedHeader() {
    for (int i = 0; i < Math.min(rows.size(), MOST_TITLE_ROWS); i++) {
      SampleRow row = rows.get(i);
      if (wantedIn(row) > 0 && (i == 0 || (mostlyFitFrom(i) && couldBeTitleAbove(i)))) {
        header = i;
        title = i == 0 ? Title.NONE : Title.SURE;
        return true;
      }
    }
    return false;
  }

  private void findHeaderByShape() {
    for (int i = 1; i < Math.min(rows.size(), MOST_TITLE_ROWS); i++) {
      SampleRow row = rows.get(i);
      if (row.filled() > 1 && mostlyFitFrom(i)) {
        title =
            couldBeTitleAbove(i)
                ? judgeTitleAbove(i)
                : isHeading(rows.get(i - 1), i) ? Title.DOUBTFUL : Title.NONE;
        header = title == Title.NONE ? 0 : i;
        return;
      }
    }
  }

  /**
   * Whether a row as wide as the table is a remark or names groups, and the row at an index has
   * names.
   */
  private boolean isHeading(SampleRow above, int index) {
    SampleRow row = rows.get(index);
    boolean remark = above.cells().get(0).matches("(?s)#+ .*") && !row.hasNumber();
    boolean unnamedIndex = above.filled() == above.width() - 1 && above.cells().get(0).isEmpty();
    return remark || (above.groups(row) && !unnamedIndex && !wordsOverNumbers(index).isEmpty());
  }

  /** The cells of a row with no number that stand over nothing but numbers. */
  private List<String> wordsOverNumbers(int index) {
    List<SampleRow> below =
        rows.stream()
            .skip(index + 1)
            .filter(row -> row.width() == rows.get(index).width())
            .toList();
    if (below.size() < 2 || rows.get(index).hasNumber()) {
      return List.of();
    }
    List<String> cells = rows.get(index).cells();
    return IntStream.range(0, cells.size())
        .filter(
            column ->
                below.stream()
                    .allMatch(
                        row ->
                            column < row.cells().size()
                                && SampleRow.isNumeric(row.cells().get(column))))
        .mapToObj(cells::get)
        .filter(cell -> !cell.isEmpty())
        .toList();
  }

  /** The row below the header, if it has units where the others have numbers. */
  Optional<SampleRow> unitsRow() {
    return wordsOverNumbers(header + 1).stream().anyMatch(UNIT.asMatchPredicate())
        ? Optional.of(rows.get(header + 1))
        : Optional.empty();
  }

  /**
   * Whether the row below the header could be the real one: it has only words, and some are over
   * numbers.
   */
  boolean hasSecondHeader() {
    return !wordsOverNumbers(header + 1).isEmpty()
        && wantedIn(header()) == 0
        && rows.get(header + 1).filled() == width();
  }

  /** Whether that row has several different words over numbers, as one word for null would not. */
  boolean secondHeaderNamesNumbers() {
    return Set.copyOf(wordsOverNumbers(header + 1)).size() > 1;
  }

  /** How many columns with no name end the header, if no row here has a value in any of them. */
  int emptyUnnamedColumns() {
    List<String> names = header().cells();
    int named =
        IntStream.range(0, names.size()).filter(i -> !names.get(i).isEmpty()).max().orElse(0) + 1;
    boolean empty =
        below().stream()
            .filter(row -> row.width() <= width())
            .flatMap(row -> row.cells().stream().skip(named))
            .allMatch(String::isEmpty);
    return empty && names.size() == width() ? width() - named : 0;
  }

  /** Whether every row below the header has one field more, which is empty. */
  boolean rowsEndWithDelimiter() {
    return allBelowHeader(row -> row.width() == width() + 1 && row.endsWithDelimiter());
  }

  /** Whether the header alone has a last field, which is empty. */
  boolean headerEndsWithDelimiter() {
    return header().endsWithDelimiter() && allBelowHeader(row -> row.width() == width() - 1);
  }

  private boolean allBelowHeader(Predicate<SampleRow> test) {
    return rows.size() > header + 1 && below().stream().allMatch(test);
  }

  /** The rows after the {@link #header}. */
  List<SampleRow> below() {
    return rows.subList(header + 1, rows.size());
  }

  /** The most fields in any row. */
  int widest() {
    return rows.stream().mapToInt(SampleRow::width).max().orElse(1);
  }

  /** Whether no row above this one could be a header or a row of the same table. */
  private boolean couldBeTitleAbove(int index) {
    SampleRow below = rows.get(index);
    return rows.subList(0, index).stream()
        .allMatch(
            row ->
                row.width() != below.width()
                    || (row.isCaption() && !below.isCaption())
                    || (wantedIn(below) > 0
                        && (row.isComment() || below.afterGap() || row.groups(below))));
  }

  private Title judgeTitleAbove(int index) {
    SampleRow row = rows.get(index);
    List<SampleRow> above = rows.subList(0, index);
    boolean captions = above.stream().allMatch(SampleRow::isCaption);
    boolean comments = above.stream().allMatch(SampleRow::isComment);
    boolean overNumbers =
        !row.hasNumber() && rows.stream().skip(index + 1).anyMatch(SampleRow::hasNumber);
    boolean padded = rows.get(0).width() > 1;
    boolean mostlyOneColumn = !padded && !comments && fitFrom(index) < Math.max(2, index);
    if (mostlyOneColumn || SampleRow.isNumeric(row.cells().get(0))) {
      return Title.NONE;
    }
    if ((comments || row.afterGap()) && (captions || overNumbers)) {
      return row.hasNumber() && above.size() == 1 ? Title.DOUBTFUL : Title.SURE;
    }
    if (!captions) {
      return isWiderThanTable(index) ? Title.DOUBTFUL : Title.NONE;
    }
    if (row.hasNumber()) {
      // A header may have years for names, but then the first row could as well be one.
      return row.width() > 2 && row.filled() == row.width() ? Title.DOUBTFUL : Title.NONE;
    }
    return (overNumbers && (padded || index == 1)) || isFullHeader(index)
        ? Title.LIKELY
        : Title.DOUBTFUL;
  }

  /** Whether the first row has too many fields for all others, as a title with commas has. */
  private boolean isWiderThanTable(int index) {
    SampleRow first = rows.get(0);
    return first.filled() > rows.get(index).width()
        && fitFrom(index) == rows.size() - index
        && !rows.get(index).hasNumber()
        && !options.given().ragged();
  }

  /**
   * Whether a row below captions names every column. It is no evidence below {@code id,}, which may
   * be a header, or if it is prose such as {@code Smith, Jo}, which may be a value of one column.
   */
  private boolean isFullHeader(int index) {
    SampleRow row = rows.get(index);
    boolean belowHeader =
        index == 1 && rows.get(0).width() == 2 && !rows.get(0).cells().get(0).contains(" ");
    return row.filled() == row.width()
        && Set.copyOf(row.cells()).size() == row.width()
        && !belowHeader
        && Padding.count(window, dialect, List.of(row)).spaced() == 0;
  }

  private long wantedIn(SampleRow row) {
    return row.cells().stream().filter(referenced::contains).count();
  }

  private long fitFrom(int index) {
    int width = rows.get(index).width();
    return rows.stream().skip(index).filter(r -> r.wellQuoted() && r.width() == width).count();
  }

  private boolean mostlyFitFrom(int index) {
    return 2 * fitFrom(index) > rows.size() - index;
  }

  Dialect dialect() {
    return dialect;
  }

  Title title() {
    return title;
  }

  boolean isEmpty() {
    return rows.isEmpty();
  }

  /** The header or, in a file without one, the first row. */
  SampleRow header() {
    return rows.get(header);
  }

  int width() {
    return isEmpty() ? 1 : header().width();
  }

  /** How much of what the call says about the columns this reading bears out. */
  long agreement() {
    if (!options.columns().isEmpty()) {
      return width() == options.columns().size() ? 1 : 0;
    }
    return isEmpty() || !options.hasHeader() ? 0 : wantedIn(header());
  }

  /** Whether this is a table, and nothing in the call could favour reading it as one column. */
  boolean beatsOneColumn() {
    return isTable() && (agreement() > 0 || (referenced.isEmpty() && options.columns().isEmpty()));
  }

  /** Whether there are several columns, and most rows have them. */
  boolean isTable() {
    return width() > 1 && header().wellQuoted() && mostlyFitFrom(header);
  }

  /** Whether there are several columns, and every row has them. */
  boolean isFlawlessTable() {
    return width() > 1 && fitFrom(header) == rows.size() - header;
  }

  /** Whether the first row and most others have several fields, however many. */
  boolean isRaggedTable() {
    long split = rows.stream().filter(row -> row.width() > 1).count();
    return header == 0 && width() > 1 && 2 * split > rows.size();
  }

  /** Whether the title could be the header of one column, such as {@code tags} over {@code a|b}. */
  boolean couldBeOneColumn() {
    return header > 0 && title != Title.SURE && rows.get(0).width() == 1;
  }

  /** Whether the last row has commas, and only inside numbers. */
  boolean hasDecimalCommas() {
    List<String> withComma =
        rows.get(rows.size() - 1).cells().stream().filter(cell -> cell.contains(",")).toList();
    return !withComma.isEmpty() && withComma.stream().allMatch(SampleRow::isNumeric);
  }
}
