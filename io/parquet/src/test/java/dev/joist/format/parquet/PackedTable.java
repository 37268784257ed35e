package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.codec.Codec;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.Conversion;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.RowEncoder;
import dev.joist.core.row.ValueText;
import dev.joist.format.DataFile;
import dev.joist.format.FileWriters;
import dev.joist.format.OpenedFile;
import dev.joist.format.Partitioning;
import dev.joist.format.Range;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowFormat;
import dev.joist.format.RowReader;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table in memory, whose rows are packed. It is read and written as a job would. */
record PackedTable(List<Column> columns, List<byte[]> rows) {
  static final Storage STORAGE = Storage.of(Map.of());

  static OpenedFile open(Path file) throws IOException {
    return ParquetFormat.INSTANCE.open(
        STORAGE,
        STORAGE.resolve(file.toString()),
        Files.size(file),
        new ReadRequest(ReadOptions.DEFAULT));
  }

  static PackedTable read(Path file) throws IOException {
    OpenedFile opened = open(file);
    return new PackedTable(
        opened.schema().columns(), rows(opened.data(), new Range(0, Files.size(file))));
  }

  static List<byte[]> rows(DataFile file, Range range) throws IOException {
    return rows(file, file.read(STORAGE, range));
  }

  static List<byte[]> rows(DataFile file, RowReader opened) throws IOException {
    RowEncoder encoder = PackedRow.encoder(IntStream.range(0, file.columns().size()).toArray());
    List<byte[]> rows = new ArrayList<>();
    try (RowReader reader = opened) {
      while (reader.next()) {
        rows.add(encoder.encode(reader.row()).toArray());
      }
    }
    return rows;
  }

  /** A table of one column, whose values are given as text. */
  static PackedTable of(Column column, @Nullable String... values) {
    Conversion.Converter converter = Conversion.of(Plain.STRING, column.type()).converter();
    List<byte[]> rows = new ArrayList<>();
    for (String text : values) {
      ByteSink value = new ByteSink();
      assertThat(text == null || converter.convert(Slice.of(text), value)).isTrue();
      rows.add(field(text == null ? null : value.toArray()));
    }
    return new PackedTable(List.of(column), rows);
  }

  static byte[] field(byte @Nullable [] value) {
    ByteSink out = new ByteSink();
    if (value == null) {
      Packed.writeNull(out);
    } else {
      Packed.writeField(Slice.of(value), out);
    }
    return out.toArray();
  }

  static byte[] integer(BigInteger value) {
    ByteSink out = new ByteSink();
    Packed.putBig(value, out);
    return out.toArray();
  }

  static byte[] integer(long value) {
    return integer(BigInteger.valueOf(value));
  }

  static byte[] floating(double value, ColumnType type) {
    ByteSink out = new ByteSink();
    Packed.putFloating(value, type, out);
    return out.toArray();
  }

  Schema schema() {
    return new Schema("table", ParquetFormat.INSTANCE, columns, true, null);
  }

  PackedTable withoutDeclarations() {
    return new PackedTable(
        columns.stream().map(column -> Column.of(column.name(), column.type())).toList(), rows);
  }

  /** Each row as a JSON array. */
  List<String> text() {
    List<String> lines = new ArrayList<>();
    for (byte[] row : rows) {
      Packed.Fields fields = new Packed.Fields().reset(Slice.of(row));
      ByteSink line = new ByteSink();
      for (Column column : columns) {
        line.write(line.size() == 0 ? '[' : ',');
        ValueText.writeJson(column.type(), fields.next(), line);
      }
      lines.add(line.slice() + "]");
    }
    return lines;
  }

  Path write(Path file) throws IOException {
    return write(file, Codec.SNAPPY, 1);
  }

  /** Writes one file, by way of so many pieces. */
  Path write(Path file, Codec codec, int pieces) throws IOException {
    RowFormat format =
        ParquetFormat.INSTANCE
            .plan(WriteOptions.DEFAULT.withCodec(codec), schema(), Projection.all(schema()))
            .rows(RowKey.NONE, Partitioning.NONE);
    List<org.apache.hadoop.fs.Path> paths = new ArrayList<>();
    for (int i = 0; i < pieces; i++) {
      paths.add(STORAGE.resolve(file + (pieces == 1 ? "" : "." + i)));
      try (FileWriters.Writer writer =
          format.files().piece(STORAGE, paths.get(i), format.layout(), i)) {
        for (byte[] row : rows.subList(rows.size() * i / pieces, rows.size() * (i + 1) / pieces)) {
          writer.add(new KeyedRecord().setValue(Slice.of(row)));
        }
        writer.finish();
      }
    }
    if (pieces > 1) {
      format.files().concatenate(STORAGE, paths, STORAGE.resolve(file.toString()));
    }
    return file;
  }
}
