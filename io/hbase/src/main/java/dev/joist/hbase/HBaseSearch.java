package dev.joist.hbase;

import dev.joist.core.row.Row;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.lookup.Rows;
import dev.joist.lookup.Searchable;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An HBase table for {@code get} and {@code scan}. A lookup must not cost a pass over the table, so
 * it is first told what to expect, and then has the columns of those rows.
 */
final class HBaseSearch implements Searchable {
  private final Storage storage;
  private final ScanSpec selection;
  private final TableSurvey survey;

  /** Searches through a connection that the caller keeps open. */
  HBaseSearch(HBase hbase, String uri) throws IOException {
    this.storage = hbase.storage();
    this.selection = ScanSpec.parse(uri);
    this.survey = new TableSurvey(hbase, selection);
  }

  /** Prepares for getting this row. */
  @Override
  public void expectKey(String key) throws IOException {
    expect(RowRange.of(key), 1);
  }

  /** Prepares for scanning up to {@code limit} rows of this range. */
  @Override
  public void expectRange(@Nullable String from, @Nullable String to, long limit)
      throws IOException {
    expect(RowRange.between(from, to), limit);
  }

  private void expect(RowRange asked, long limit) throws IOException {
    RowRange range = selection.rows().and(asked);
    if (!range.isEmpty()) {
      survey.scan(range, limit);
    }
  }

  /** Adds these columns, if the expected rows lack them. */
  @Override
  public void expectColumns(List<String> names) {
    survey.expect(names);
  }

  @Override
  public Schema schema() {
    return survey.schema();
  }

  @Override
  public Rows get(String key) {
    return read(RowRange.of(key));
  }

  @Override
  public Rows scan(@Nullable String from, @Nullable String to) {
    return read(RowRange.between(from, to));
  }

  private Rows read(RowRange asked) {
    RowRange range = selection.rows().and(asked);
    RowReader reader =
        new RegionReader(
            storage,
            selection,
            survey.cells(),
            range.isEmpty() ? null : selection.scan(range),
            new Range(0, 0));
    return new Rows() {
      @Override
      public boolean next() throws IOException {
        return reader.next();
      }

      @Override
      public Row row() {
        return reader.row();
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  /** Only its {@link Rows} hold anything. */
  @Override
  public void close() {}
}
