package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.format.Dialect;
import dev.joist.format.ReadRequest;
import dev.joist.options.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a call means for a text file, with the defaults filled in. */
record TextOptions(ReadRequest request) {
  /** Whether the first row of a CSV or TSV file names the columns. */
  enum Header {
    /** It does, unless columns are given. */
    UNSTATED,
    PRESENT,
    /** Unless columns are given, they are named "1", "2" and so on. */
    ABSENT
  }

  /** Refuses a bad value before the file is read. */
  TextOptions {
    ReadOptions given = request.options();
    checkLines("--skip-lines", given.skipLines());
    checkLines("--skip-footer", given.skipFooter());
    Optional.ofNullable(given.delimiter()).ifPresent(Dialect::of);
    Optional.ofNullable(given.layout()).ifPresent(FixedLayout::parse);
    Optional.ofNullable(given.encoding()).ifPresent(Encoding::named);
  }

  private static void checkLines(String option, @Nullable Integer lines) {
    if (lines != null && lines < 0) {
      throw new UsageException(mark(option) + " must be 0 or more, not " + lines);
    }
  }

  ReadOptions given() {
    return request.options();
  }

  Header header() {
    Boolean stated = given().header();
    if (stated == null) {
      return namesProgram() ? Header.ABSENT : Header.UNSTATED;
    }
    return stated ? Header.PRESENT : Header.ABSENT;
  }

  boolean hasHeader() {
    return header() == Header.PRESENT || (header() == Header.UNSTATED && columns().isEmpty());
  }

  /** Names for a file with no header or, with {@link Header#PRESENT}, to replace it. */
  List<String> columns() {
    return given().columns();
  }

  /** The names that the call mentions, which help to find the header and the delimiter. */
  Set<String> wantedColumns() {
    return request.referenced();
  }

  /** The stated encoding. A byte-order mark overrules it. */
  Encoding encoding() {
    return Encoding.named(requireNonNullElse(given().encoding(), "UTF-8"));
  }

  /** The dialect, with this delimiter unless the call states one. */
  Dialect dialect(char usual) {
    return Dialect.of(given(), usual);
  }

  /** Whether a program wrote the file, so that it has no title and no filler. */
  boolean namesProgram() {
    return given().dialect() != null;
  }

  /** Whether the rows are only printed, and no value of theirs is looked at. */
  boolean showsRowsAsTheyAre() {
    return request.purpose() == ReadRequest.Purpose.SHOW && wantedColumns().isEmpty();
  }

  int footerLines() {
    return requireNonNullElse(given().skipFooter(), 0);
  }

  TextOptions withoutQuotes() {
    return with(given().withQuote("none"));
  }

  TextOptions withoutHeader() {
    return with(given().withHeader(false));
  }

  private TextOptions with(ReadOptions other) {
    return new TextOptions(request.with(other));
  }
}
