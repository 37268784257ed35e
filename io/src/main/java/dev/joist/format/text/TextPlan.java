package dev.joist.format.text;

import static java.util.Objects.requireNonNullElse;

import dev.joist.codec.Codec;
import dev.joist.format.Dialect;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.Splicing;
import dev.joist.format.StoredKey;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The {@link OutputPlan} of text. */
record TextPlan(TextFormat format, WriteOptions options, Schema source, Projection projection)
    implements OutputPlan {
  private Dialect dialect() {
    return Dialect.of(options, format == TextFormat.TSV ? '\t' : ',');
  }

  private SpelledColumns spelled() {
    return SpelledColumns.of(format.isDelimited() ? options.dialect() : null, projection);
  }

  @Override
  public Optional<Splicing> splicing() {
    return format.isDelimited() && spelled().columns().isEmpty()
        ? Optional.of(new DelimitedSplicing(dialect()))
        : Optional.empty();
  }

  @Override
  public RowFormat rows(RowKey key, Partitioning partitioning) {
    TextFormat written = format;
    Dialect dialect = dialect();
    Codec codec = requireNonNullElse(options.codec(), Codec.NONE);
    int[] indexes = projection.indexes();
    List<Column> columns = textColumns();
    boolean header = format.isDelimited() && source.header() && options.header();
    List<Column> described = projection.columns();
    List<String> names = header ? columns.stream().map(Column::name).toList() : List.of();
    SpelledColumns spelled = spelled();
    StoredKey stored =
        keepsValuesOf(key) && spelled.keep(key)
            ? StoredKey.of(key, partitioning, searchable(), columns)
            : StoredKey.NONE;
    return new RowFormat(
        stored.layout(
            format, TextColumns.readAs(dialect, columns), codec, header, source.header(), columns),
        new TextContainer(format, dialect, names, codec),
        () -> spelled.before(TextEncoders.of(written, dialect, indexes, described)));
  }

  /**
   * Null and the empty string sort apart, so rows in which they look alike are in no known order.
   */
  private boolean keepsValuesOf(RowKey key) {
    return (format.isDelimited() && DelimitedEncoder.keepsEmptyStrings(dialect()))
        || key.fields().stream().noneMatch(field -> TextColumns.hasEmptyString(field.column()));
  }

  /** The source columns that can be told apart when the output is read back, in their places. */
  private List<Integer> searchable() {
    List<Integer> sources = projection.sources();
    if (format.isDelimited() || sources.size() == (format == TextFormat.LINES ? 1 : 2)) {
      return sources;
    }
    return format == TextFormat.LINES ? List.of() : sources.subList(0, 1);
  }

  private List<Column> textColumns() {
    if (format.isDelimited()) {
      return spelled().marked(TextColumns.writtenIn(dialect(), projection.columns()), projection);
    }
    List<Column> columns = projection.columns().stream().map(TextColumns::bare).toList();
    List<String> names = format == TextFormat.LINES ? List.of("line") : List.of("key", "value");
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                i < searchable().size()
                    ? columns.get(i).named(names.get(i))
                    : Column.of(names.get(i)))
        .toList();
  }
}
