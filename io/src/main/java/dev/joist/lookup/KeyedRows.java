package dev.joist.lookup;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.Row;
import dev.joist.format.BadRowException;
import dev.joist.format.Dialect;
import dev.joist.format.RowReader;
import dev.joist.format.text.RowParser;
import dev.joist.schema.RowKey;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.Closeable;
import java.io.IOException;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/** Reads rows for their keys, and does the rest of the work only for those that are wanted. */
final class KeyedRows implements Closeable {
  private final RowReader reader;
  private final BiConsumer<Row, ByteSink> keys;
  private final UnaryOperator<Row> view;

  private KeyedRows(RowReader reader, BiConsumer<Row, ByteSink> keys, UnaryOperator<Row> view) {
    this.reader = reader;
    this.keys = keys;
    this.view = view;
  }

  /** Rows whose key is made of their columns. */
  static KeyedRows of(RowReader rows, RowKey key) {
    return new KeyedRows(rows, key.encoder()::encode, UnaryOperator.identity());
  }

  /** The rows of a table in a SequenceFile, whose records hold the key ready-made. */
  static KeyedRows ofTable(RowReader records, WritableType keyType, int columns) {
    RowParser parser = new RowParser(Dialect.CSV, columns);
    return new KeyedRows(records, ownKeys(keyType), record -> parser.parse(record.text(1)));
  }

  /** The records of a SequenceFile, by their own keys. */
  static KeyedRows ofRecords(RowReader records, WritableType keyType) {
    return new KeyedRows(records, ownKeys(keyType), UnaryOperator.identity());
  }

  private static BiConsumer<Row, ByteSink> ownKeys(WritableType type) {
    return (record, out) -> type.toKey(((WritableRow) record).serialized(0), out);
  }

  /** Moves to the next row, if there is one, and puts its encoded key into {@code key}. */
  boolean next(ByteSink key) throws IOException {
    if (!reader.next()) {
      return false;
    }
    key.clear();
    try {
      keys.accept(reader.row(), key);
    } catch (BadDataException e) {
      throw fault(e.text());
    }
    return true;
  }

  Row row() {
    return view.apply(reader.row());
  }

  BadRowException fault(String problem) throws IOException {
    return reader.fault(problem);
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
