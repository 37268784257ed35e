package dev.joist.format.text;

import dev.joist.codec.Codec;
import dev.joist.format.DataFile;
import dev.joist.format.Dialect;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.fs.Path;

/**
 * A file of text rows. A line ends at LF, CRLF or CR. Blank rows are passed over, except in {@link
 * TextFormat#LINES}. In an uncompressed UTF-8 file, a range's start plus its reader's offset is the
 * row's place in the file.
 */
public final class TextFile implements DataFile {

  /** How sure it is that quotes are what the head's dialect says. See {@link QuoteVerdict}. */
  enum Quotes {
    SETTLED,
    /**
     * Readers go on until a row speaks against the guess. If it was wrong, the job is planned
     * again.
     */
    GUESSED,
    /** A reader settles it before it gives the first row that depends on it. */
    DEFERRED
  }

  private final TextSource source;
  private final TextFormat format;
  private final FixedLayout layout;
  private final Head head;

  /** A stored offset that is past the head. No range is cut before it. */
  private final long firstCut;

  private final Quotes quotes;

  TextFile(
      TextSource source,
      TextFormat format,
      FixedLayout layout,
      Head head,
      long firstCut,
      Quotes quotes) {
    this.quotes = quotes;
    this.source = source;
    this.format = format;
    this.layout = layout;
    this.head = head;
    this.firstCut = firstCut;
  }

  /** A part of one of Joist's datasets, to be read by {@link #decode} only. This reads nothing. */
  public static TextFile ofPart(
      Path path,
      long length,
      TextFormat format,
      Dialect dialect,
      Codec codec,
      List<String> columns) {
    boolean delimited = format != TextFormat.KV;
    return new TextFile(
        new TextSource(path, length, codec, Encoding.BYTES),
        format == TextFormat.FIXED ? TextFormat.CSV : format,
        FixedLayout.NONE,
        Head.ofPart(delimited ? dialect : Dialect.TSV, columns),
        1,
        Quotes.SETTLED);
  }

  TextFormat format() {
    return format;
  }

  /** What was worked out from the file, for the summary: "semicolons separate the fields". */
  List<String> notes() {
    return head.notes();
  }

  @Override
  public Path path() {
    return source.path();
  }

  @Override
  public long length() {
    return source.length();
  }

  @Override
  public List<String> columns() {
    return head.columns();
  }

  @Override
  public boolean splittable() {
    // Where a tera record starts follows from its offset, which compression hides.
    return source.splittable()
        && quotes != Quotes.DEFERRED
        && (format != TextFormat.TERA || source.codec() == Codec.NONE);
  }

  @Override
  public RowReader read(Storage storage, Range range) throws IOException {
    long from = cut(range.start());
    long to = cut(range.end());
    if (range.length() <= 0 || (from == to && format != TextFormat.TERA)) {
      return decode(InputStream.nullInputStream(), range, Codec.NONE);
    }
    if (!splittable() && (range.start() > 0 || range.end() < length())) {
      throw new IllegalArgumentException(source.name() + " can only be read whole, not " + range);
    }
    if (format == TextFormat.TERA) {
      return readTera(storage, range);
    }
    return new TextRange(this, storage, from, to).open(origin(from, range.start()));
  }

  @Override
  public RowReader probe(Storage storage, long offset) throws IOException {
    boolean fromTop = !splittable() || (format != TextFormat.TERA && offset <= firstCut);
    long start = fromTop ? 0 : Math.min(offset, length());
    if (format == TextFormat.TERA) {
      return new ProbeReader(readTera(storage, new Range(start, length())));
    }
    long from = cut(start);
    return new ProbeReader(new TextRange(this, storage, from, length()).probe(origin(from, start)));
  }

  private RowReader readTera(Storage storage, Range range) throws IOException {
    long from = Math.min(TeraReader.align(range.start()), length());
    Window window = source.open(storage, from, Math.max(from, range.end()));
    return new TeraReader(window, range.start(), from - range.start());
  }

  /** A range is cut one byte early, since only that byte shows whether a row starts at its edge. */
  private long cut(long offset) {
    if (offset == 0 || offset >= length()) {
      return Math.min(offset, length());
    }
    return Math.min(Math.max(offset - 1, firstCut), length());
  }

  private long origin(long cut, long start) {
    if (cut == 0) {
      return source.encoding().markLength();
    }
    return source.codec() == Codec.NONE ? cut - start : 0;
  }

  @Override
  public RowReader decode(InputStream chunks, Range range) throws IOException {
    return decode(chunks, range, source.codec());
  }

  private RowReader decode(InputStream chunks, Range range, Codec codec) throws IOException {
    Window window =
        new TextSource(path(), length(), codec, Encoding.BYTES).open(chunks, range.start());
    return format == TextFormat.TERA
        ? new TeraReader(window, range.start(), 0)
        : new TextReader(
            window, newRow(), head, Encoding.BYTES, new Chunks(range.start(), codec), 0);
  }

  private record Chunks(long start, Codec codec) implements SplitContext {
    @Override
    public String place(long lines, long offset) {
      return codec == Codec.NONE
          ? "offset " + (start + offset)
          : "line " + (lines + 1) + " after offset " + start;
    }

    @Override
    public boolean isForeign() {
      return false;
    }
  }

  Quotes quotes() {
    return quotes;
  }

  TextFile withUnnamedColumns() {
    return new TextFile(source, format, layout, head.withUnnamedColumns(), firstCut, quotes);
  }

  TextFile with(Quotes other) {
    return new TextFile(source, format, layout, head, firstCut, other);
  }

  /** What so many bytes from the top of the table say about its quotes. */
  QuoteVerdict verdict(Storage storage, long bytes) throws IOException {
    try (Window window = source.open(storage, 0, length())) {
      window.skip(head.top().bytes());
      return QuoteVerdict.of(window, head, bytes);
    }
  }

  TextSource source() {
    return source;
  }

  Head head() {
    return head;
  }

  ScannedRow newRow() {
    return switch (format) {
      case CSV, TSV -> FieldRow.of(head.dialect(), head.columns().size());
      case KV -> new LineRow.KeyValue(head.dialect());
      case FIXED -> new LineRow.Fixed(layout, source.encoding());
      case LINES, TERA -> new LineRow.Whole();
    };
  }

  @Override
  public boolean guessesRowStarts() {
    return true;
  }
}
