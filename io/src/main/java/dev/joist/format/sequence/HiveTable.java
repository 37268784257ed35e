package dev.joist.format.sequence;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.row.Row;
import dev.joist.format.DerivedReader;
import dev.joist.format.Dialect;
import dev.joist.format.RowReader;
import dev.joist.format.text.ValueRows;
import dev.joist.options.ReadOptions;
import dev.joist.options.TextDialect;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A SequenceFile as Hive stores a table in it: the keys mean nothing, and each value is a row of
 * delimited text.
 */
final class HiveTable extends TableInValues {
  /** How a table was stored, so that an output can be Hive's too. */
  record StoredAs(SequenceHeader header, Dialect dialect) implements Schema.Details {}

  private final Dialect dialect;

  private final ReadOptions options;

  HiveTable(SequenceDataFile file, Dialect dialect, List<String> columns, ReadOptions options) {
    super(file, columns);
    this.dialect = dialect;

    this.options = options;
  }

  /**
   * The table in a file, if the call names a dialect, or if the first record has an empty key and
   * the call or the value shows columns. A call that says how to show bytes wants the records.
   */
  static Optional<HiveTable> in(Storage storage, SequenceDataFile file, ReadOptions given)
      throws IOException {
    boolean named = given.dialect() != null;
    boolean keyless =
        Stream.of(".BytesWritable", ".NullWritable").anyMatch(file.keyType().className()::endsWith);
    if (!file.valueType().equals(WritableType.ofText())
        || !(named || (keyless && given.bytesAsText() == null))) {
      return Optional.empty();
    }
    Dialect dialect = Dialect.of(named ? given : given.withDialect(TextDialect.HIVE), '\1');
    boolean asked = named || given.delimiter() != null || !given.columns().isEmpty();
    int width = 0;
    try (RowReader records = file.probe(storage, 0)) {
      if (records.next()) {
        if (!named && hasKey(records.row())) {
          return Optional.empty();
        }
        width = ValueRows.width(dialect, records.row().text(1));
      }
    }
    if (!asked && width < 2) {
      return Optional.empty();
    }
    List<String> columns =
        given.columns().isEmpty()
            ? IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList()
            : given.columns();
    return Optional.of(new HiveTable(file, dialect, columns, given));
  }

  /** The empty key is no bytes, or a length of zero. */
  private static boolean hasKey(Row record) {
    return ((WritableRow) record).serialized(0).length() > Integer.BYTES;
  }

  StoredAs form() {
    return new StoredAs(file.header(), dialect);
  }

  @Override
  RowReader rows(RowReader records) {
    ValueRows parser = new ValueRows(dialect, columns().size(), options);
    return new DerivedReader(records) {
      @Override
      protected Row derive(Row record) {
        if (options.dialect() == null && hasKey(record)) {
          throw new BadDataException(
              mark(
                  "this record has a key, unlike the first; say --dialect hive to ignore keys as Hive does"));
        }
        return parser.parse(record.text(1));
      }
    };
  }
}
