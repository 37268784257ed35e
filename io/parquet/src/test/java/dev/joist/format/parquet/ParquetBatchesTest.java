package dev.joist.format.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.core.batch.ArrayVector;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.DictionaryVector;
import dev.joist.core.batch.LongVector;
import dev.joist.core.batch.Vector;
import dev.joist.core.batch.VectorColumns;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Memory;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.DataFile;
import dev.joist.format.FileWriters;
import dev.joist.format.Partitioning;
import dev.joist.format.Range;
import dev.joist.format.RowFormat;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.CsvField;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reading and writing batches of columns. */
class ParquetBatchesTest {
  @TempDir Path scratch;

  static IntStream seeds() {
    return IntStream.range(0, 16);
  }

  private static BatchReader batches(Path file) throws IOException {
    DataFile data = PackedTable.open(file).data();
    return data.read(PackedTable.STORAGE, new Range(0, data.length())).batches();
  }

  private Path duck(String query) throws SQLException {
    Path file = scratch.resolve("duck.parquet");
    try (DuckDb duck = new DuckDb()) {
      duck.run("COPY (" + query + ") TO '" + file + "'");
    }
    return file;
  }

  private static FileWriters.Writer writer(Schema schema, Path file) throws IOException {
    RowFormat format =
        ParquetFormat.INSTANCE
            .plan(WriteOptions.DEFAULT, schema, Projection.all(schema))
            .rows(RowKey.NONE, Partitioning.NONE);
    return format
        .files()
        .piece(
            PackedTable.STORAGE, PackedTable.STORAGE.resolve(file.toString()), format.layout(), 0);
  }

  /**
   * Copies some rows of a file, as a scan would. Selections narrow between the first uses of the
   * columns, and some batches are passed over or have a bad row.
   *
   * @return the numbers of the rows that were copied
   */
  private static List<Integer> copySome(Path from, Path to, List<byte[]> expected, Random random)
      throws IOException {
    Schema schema = PackedTable.open(from).schema();
    int[] all = IntStream.range(0, schema.columns().size()).toArray();
    RowEncoder encoder = PackedRow.encoder(all);
    PackedRow reference = new PackedRow(schema.types());
    List<Integer> copied = new ArrayList<>();
    try (BatchReader reader = batches(from);
        FileWriters.Writer writer = writer(schema, to)) {
      int first = 0;
      for (Batch batch; (batch = reader.next()) != null; first += batch.size()) {
        for (int step = random.nextInt(3); step > 0; step--) {
          batch.column(random.nextInt(all.length));
          double share = List.of(0.0, 0.02, 0.5, 0.95, 1.0).get(random.nextInt(5));
          batch.retain(row -> random.nextDouble() < share);
        }
        if (random.nextInt(4) == 0) {
          int bad = random.nextInt(batch.size());
          reference.set(Slice.of(expected.get(first + bad)));
          BadRowException fault = reader.fault(bad, "bad");
          assertThat(fault).hasMessageContaining("row " + (first + bad + 1) + ":");
          assertThat(fault.row()).isEqualTo(CsvField.row(reference, IntStream.of(all)));
        }
        boolean taken = random.nextInt(4) > 0 && writer.offer(batch, all);
        for (int i = 0; i < batch.selection().count(); i++) {
          int row = batch.selection().rows()[i];
          copied.add(first + row);
          if (!taken || random.nextInt(50) == 0) {
            Slice packed = encoder.encode(batch.row(row));
            assertThat(packed.contentEquals(expected.get(first + row))).isTrue();
            if (!taken) {
              writer.add(new KeyedRecord().setValue(packed));
            }
          }
        }
      }
      assertThat(first).isEqualTo(expected.size());
      writer.finish();
    }
    return copied;
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anySelectionIsReadAndWritten(int seed) throws IOException {
    Random random = new Random(seed * 104_729L);
    RandomTable source =
        seed % 8 == 0 ? new RandomTable(random, 3, 40_000) : new RandomTable(random, 8, 2500);
    Path theirs =
        ParquetJava.write(
            scratch.resolve("theirs.parquet"),
            source.schema,
            source.groups,
            writer ->
                writer
                    .withWriterVersion(WriterVersion.values()[seed % 3 == 2 ? 1 : 0])
                    .withDictionaryEncoding(seed % 4 != 3)
                    .withDictionaryPageSize(1 << random.nextInt(10, 20))
                    .withPageSize(1 << random.nextInt(11, 18))
                    .withRowGroupSize(1L << random.nextInt(17, 24)));
    Path ours = scratch.resolve("ours.parquet");

    List<Group> copied =
        copySome(theirs, ours, source.rows, random).stream().map(source.groups::get).toList();

    assertThat(ParquetJava.values(ours))
        .isEqualTo(copied.stream().map(ParquetJava::values).toList());
    assertThat(ColumnIndexValidator.checkContractViolations(new LocalInputFile(ours))).isEmpty();
  }

  @Test
  void pagesPastTheBudgetGiveTheSameRows() throws IOException, SQLException {
    Path file =
        duck(
            "SELECT i, nullif(repeat('x', 99) || i, repeat('x', 99) || (i // 7 * 7)) s,"
                + " [i, i * i] l, [repeat('y', 99) || i] t FROM range(20000) t(i)");
    List<byte[]> rows = PackedTable.read(file).rows();
    Path copy = scratch.resolve("copy.parquet");

    PageBudget others = new PageBudget(0);
    others.growTo(Memory.pageBytes());
    List<Integer> copied;
    try {
      copied = copySome(file, copy, rows, new Random(1));
    } finally {
      others.endTurn();
      others.release();
    }

    assertThat(PackedTable.read(copy).rows().toArray())
        .isEqualTo(copied.stream().map(rows::get).toArray());
  }

  @Test
  void dictionariesAndSmallDecimalsStayCompact() throws IOException, SQLException {
    Path file = duck("SELECT 'k' || i % 3 k, i::decimal(38, 2) d FROM range(5000) t(i)");

    try (BatchReader reader = batches(file)) {
      Batch batch = requireNonNull(reader.next());
      ArrayVector entries = ((DictionaryVector) batch.column(0)).entries();
      assertThat(entries.size()).isEqualTo(3);
      assertThat(((LongVector) batch.column(1)).values()[7]).isEqualTo(700);
      Vector later = requireNonNull(reader.next()).column(0);
      assertThat(((DictionaryVector) later).entries()).isSameAs(entries);
    }
  }

  @Test
  void aPageIsReadOnlyForRowsThatNeedIt() throws IOException {
    String[] numbers = IntStream.range(0, 50_000).mapToObj(String::valueOf).toArray(String[]::new);
    Path file =
        PackedTable.of(Column.of("n", ColumnType.LONG), numbers).write(scratch.resolve("n"));
    ColumnMetaData chunk = Footers.of(file).row_groups.get(0).columns.get(0).meta_data;
    byte[] bytes = Files.readAllBytes(file);
    bytes[(int) chunk.data_page_offset + 1000]++;
    Files.write(file, bytes);

    try (BatchReader reader = batches(file)) {
      int first = 0;
      for (Batch batch; (batch = reader.next()) != null; first += batch.size()) {
        if (first > 30_000) {
          assertThat(Packed.getLong(batch.column(0).value(0))).isEqualTo(first);
        }
      }
      assertThat(first).isEqualTo(numbers.length);
    }
    try (BatchReader reader = batches(file)) {
      assertThatThrownBy(() -> requireNonNull(reader.next()).column(0))
          .hasMessageContaining(
              "is damaged: in column 'n', the page at offset 4 fails its checksum");
    }
  }

  @Test
  void aLargeEntryOfADictionaryIsNotWrittenAllAtOnce() throws IOException {
    Schema schema = PackedTable.of(Column.of("s", ColumnType.Plain.STRING)).schema();
    Vector large =
        DictionaryVector.constant(ColumnType.Plain.STRING, Slice.of("x".repeat(1 << 20)));
    Path file = scratch.resolve("large.parquet");

    // All of these rows would be more than a page may hold.
    try (FileWriters.Writer writer = writer(schema, file)) {
      assertThat(writer.offer(new Batch().reset(140, new VectorColumns(large)), new int[] {0}))
          .isTrue();
      writer.finish();
    }

    assertThat(Footers.of(file).num_rows).isEqualTo(140);
  }
}
