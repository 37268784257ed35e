package dev.joist.format.managed;

import static java.util.Objects.requireNonNull;

import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.BytesVector;
import dev.joist.core.batch.DictionaryVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Selection;
import dev.joist.core.batch.UnreadableColumnException;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.Packed;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.Needs;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows a file's batches with its table's columns, and without the rows that are deleted. */
final class ManagedReader implements BatchReader {
  /** Some deletes, and the column at which their own fields start. */
  record Applied(Deletes.Filter filter, int firstField) {}

  private final StoredFields stored;
  private final BatchReader source;
  private final List<Applied> deletes;
  private final List<Supplier<Vector>> loaders;
  private final VectorColumns columns;
  private final Batch batch = new Batch();
  private @Nullable Batch read;
  private long firstRow;
  private long rowsRead;
  private long deleted;

  ManagedReader(StoredFields stored, BatchReader source, FileFacts facts, List<Applied> deletes) {
    this.stored = stored;
    this.source = source;
    this.deletes = deletes;
    List<TableField> fields = stored.fields();
    this.loaders =
        IntStream.range(0, fields.size())
            .mapToObj(column -> loader(column, facts.numberings().get(fields.get(column).id())))
            .toList();
    this.columns = new VectorColumns(fields.size(), column -> loaders.get(column).get());
  }

  private Supplier<Vector> loader(int column, FileFacts.@Nullable Numbering numbering) {
    TableField field = stored.fields().get(column);
    int place = stored.placeOf(column);
    if (numbering != null) {
      LongVector numbers = new LongVector(field.type());
      return () -> numbered(place < 0 ? null : storedColumn(place), numbering, numbers);
    }
    if (place < 0) {
      Vector constant = DictionaryVector.constant(field.type(), stored.constant(column));
      return () -> constant;
    }
    FieldMapping.Rewriter rewriter = stored.rewriter(column);
    if (rewriter == null) {
      return () -> storedColumn(place);
    }
    BytesVector values = new BytesVector(field.type());
    ByteSink scratch = new ByteSink();
    return () -> rewritten(storedColumn(place), rewriter, scratch, values);
  }

  /** The file decodes only the rows that are still selected here. */
  private Vector storedColumn(int place) {
    Batch own = requireNonNull(read);
    if (own.selection().count() != batch.selection().count()) {
      own.selection().set(batch.selection());
    }
    return own.column(place);
  }

  private Vector numbered(@Nullable Vector own, FileFacts.Numbering numbering, LongVector out) {
    Selection selection = batch.selection();
    out.reset(batch.size());
    for (int i = 0; i < selection.count(); i++) {
      int row = selection.rows()[i];
      out.values()[row] =
          own == null || own.isNull(row)
              ? numbering.first() + numbering.step() * (firstRow + row)
              : Packed.getLong(own.value(row));
    }
    return out;
  }

  private Vector rewritten(
      Vector own, FieldMapping.Rewriter rewriter, ByteSink scratch, BytesVector out) {
    Selection selection = batch.selection();
    out.reset(batch.size());
    try {
      for (int i = 0; i < selection.count(); i++) {
        int row = selection.rows()[i];
        if (own.isNull(row)) {
          out.setNull(row);
        } else {
          scratch.clear();
          rewriter.write(own.value(row), scratch);
          out.set(row, scratch.slice());
        }
      }
    } catch (BadDataException e) {
      throw new BadDataException(stored.name() + ": " + e.text(), e);
    }
    return out;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch next = source.next();
    read = next;
    if (next == null) {
      return null;
    }
    firstRow = source.firstRow().orElse(rowsRead);
    rowsRead += next.size();
    batch.reset(next.size(), columns.clear());
    int selected = next.selection().count();
    if (selected < next.size()) {
      batch.selection().set(next.selection());
    }
    try {
      for (Applied each : deletes) {
        if (batch.selection().count() > 0) {
          each.filter().apply(batch, firstRow, each.firstField());
        }
      }
    } catch (UnreadableColumnException e) {
      throw e.unwrap();
    }
    deleted += selected - batch.selection().count();
    return batch;
  }

  @Override
  public void decodeColumns() throws IOException {
    try {
      for (int column = 0; column < loaders.size() && batch.selection().count() > 0; column++) {
        columns.column(column);
      }
    } catch (UnreadableColumnException e) {
      throw e.unwrap();
    }
  }

  @Override
  public void skipUnless(List<Needs.Bound> bounds) {
    source.skipUnless(stored.moved(bounds));
  }

  @Override
  public long skippedRows() {
    return source.skippedRows();
  }

  /** A scan counts every unselected row as filtered, but a deleted one was never the table's. */
  @Override
  public long ruledOutRows() {
    return source.ruledOutRows() - deleted;
  }

  @Override
  public long offset(int row) {
    return source.offset(row);
  }

  @Override
  public long storedPosition() throws IOException {
    return source.storedPosition();
  }

  @Override
  public long storedPosition(int row) throws IOException {
    return source.storedPosition(row);
  }

  @Override
  public BadRowException fault(int row, String problem) throws IOException {
    return source.fault(row, problem);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
