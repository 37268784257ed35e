package dev.joist.format.text;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Dialect;
import dev.joist.schema.Column;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.values.KV;

/** Writes rows as text, without line ends. An encoder is for one thread. */
public final class TextEncoders {
  private TextEncoders() {}

  /**
   * Some columns of a row, with delimiters between them. Fields that were read in the same dialect
   * keep their bytes, quotes and all; others are quoted only where they must be.
   */
  public static RowEncoder delimited(Dialect out, int[] columns) {
    return new DelimitedEncoder(out, columns, untyped(columns));
  }

  private static List<Column> untyped(int[] columns) {
    return Collections.nCopies(columns.length, Column.of(""));
  }

  /**
   * Whole rows of an output, which read back as they were written. A row that the format cannot
   * hold is a {@link dev.joist.BadDataException}.
   *
   * @param dialect for CSV, TSV and FIXED, which is written as CSV
   */
  static RowEncoder of(TextFormat out, Dialect dialect, int[] columns) {
    return of(out, dialect, columns, untyped(columns));
  }

  /** The same, for the {@code described} columns, which may have real nulls. */
  public static RowEncoder of(
      TextFormat out, Dialect dialect, int[] columns, List<Column> described) {
    return switch (out) {
      case CSV, TSV, FIXED -> new DelimitedEncoder(dialect, columns, described)::encodeWhole;
      case LINES -> new UnquotedEncoder(columns)::line;
      case KV -> new UnquotedEncoder(columns)::keyValue;
      case TERA -> new UnquotedEncoder(columns)::tera;
    };
  }

  /**
   * Appends a field, in quotes only where it must be. With tabs, a quote after the field's start
   * needs none, so that tools that know no quoting read it too.
   */
  static void field(Dialect dialect, Slice text, ByteSink out) {
    if (!dialect.hasQuotes() && dialect.hasEscapes()) {
      EscapeSequences.write(dialect, text, out);
      return;
    }
    byte[] array = text.array();
    int end = text.end();
    long delimiters = Bytes.spread(dialect.delimiter());
    long quotes = dialect.delimiter() == '\t' ? delimiters : Bytes.spreadMark(dialect.quote());
    if (Bytes.findBreakOr(delimiters, quotes, array, text.start(), end) < end
        || (text.length() > 0 && array[text.start()] == dialect.quote())) {
      quote(dialect, text, out);
    } else {
      out.write(text);
    }
  }

  /** Appends a field in quotes, which it needs in order to read back. */
  static void quote(Dialect dialect, Slice text, ByteSink out) {
    if (!dialect.hasQuotes()) {
      throw new BadDataException(
          "the value %s holds the delimiter or a line break or is the word for null, and this output has no quotes; write it as plain csv"
              .formatted(text.quoted()));
    }
    byte[] array = text.array();
    int quote = dialect.quote();
    int escape = dialect.hasEscapes() ? dialect.escape() : quote;
    out.write(quote);
    int from = text.start();
    for (int at = from; at < text.end(); at++) {
      if (array[at] == quote || array[at] == escape) {
        out.write(array, from, at - from);
        out.write(escape);
        from = at;
      }
    }
    out.write(array, from, text.end() - from);
    out.write(quote);
  }
}
