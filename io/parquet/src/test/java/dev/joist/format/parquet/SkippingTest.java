package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.core.batch.Batch;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.format.BatchReader;
import dev.joist.format.Needs;
import dev.joist.format.OpenedFile;
import dev.joist.format.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows that are passed over by page indexes and Bloom filters. */
class SkippingTest {
  private static final int ROWS = 3000;
  private static final int PAGE_ROWS = 100;

  @TempDir Path scratch;

  /** Passes the integers from one to another, which may change. */
  private record Between(int column, long[] ends) implements Needs.Bound {
    @Override
    public boolean mayHold(Slice least, Slice most) {
      return Packed.getLong(least) <= ends[1] && Packed.getLong(most) >= ends[0];
    }
  }

  /** Statistics never rule it out, so that only a Bloom filter can. */
  private record Sought(int column, byte[] value) implements Needs.Bound {
    @Override
    public boolean mayHold(Slice least, Slice most) {
      return true;
    }

    @Override
    public List<Slice> values() {
      return List.of(Slice.of(value));
    }
  }

  /**
   * The row's number, its negative where that is not in the second thousand, and a list of both.
   */
  private Path paged() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required int64 up; optional int32 down; repeated int32 both; }");
    List<Group> rows = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      Group row =
          new SimpleGroup(schema).append("up", (long) i).append("both", i).append("both", -i);
      rows.add(i / 1000 == 1 ? row : row.append("down", -i));
    }
    return ParquetJava.write(
        scratch.resolve("paged.parquet"),
        schema,
        rows,
        writer -> writer.withPageRowCountLimit(PAGE_ROWS).withRowGroupRowCountLimit(ROWS / 2));
  }

  private static BatchReader open(Path file, Needs.Bound... bounds) throws IOException {
    OpenedFile opened = PackedTable.open(file);
    return opened
        .data()
        .narrowed(new Needs(opened.schema().all(), List.of(bounds)))
        .read(PackedTable.STORAGE, new Range(0, Files.size(file)))
        .batches();
  }

  /** The offset of each row of {@link #paged} that is given, by its number. */
  private static SortedMap<Long, Long> offsets(BatchReader reader, Runnable afterBatch)
      throws IOException {
    SortedMap<Long, Long> found = new TreeMap<>();
    for (Batch batch; (batch = reader.next()) != null; afterBatch.run()) {
      for (int row = 0; row < batch.size(); row++) {
        long number = Packed.getLong(batch.column(0).value(row));
        assertThat(batch.column(2).text(row)).hasToString("[" + number + "," + -number + "]");
        found.put(number, reader.offset(row));
      }
    }
    return found;
  }

  @Test
  void onlyPagesThatAllBoundsAllowAreGiven() throws IOException {
    Path file = paged();

    try (BatchReader all = open(file);
        BatchReader some = open(file, new Between(0, new long[] {850, 2450}))) {
      some.skipUnless(List.of(new Between(1, new long[] {-2150, 0})));
      SortedMap<Long, Long> expected = offsets(all, () -> {});
      expected.keySet().removeIf(row -> row < 800 || row / 1000 == 1 || row >= 2200);

      assertThat(offsets(some, () -> {})).isEqualTo(expected);
      assertThat(some.ruledOutRows()).isGreaterThanOrEqualTo(800);
      assertThat(some.ruledOutRows() + some.skippedRows()).isEqualTo(ROWS - expected.size());
      assertThat(some.offset(0)).isEqualTo(all.offset(0));
    }
  }

  @Test
  void aBoundMayTighten() throws IOException {
    long[] ends = {0, ROWS};

    try (BatchReader reader = open(paged())) {
      reader.skipUnless(List.of(new Between(0, ends)));

      assertThat(offsets(reader, () -> ends[1] = 10)).hasSize(PAGE_ROWS);
      assertThat(reader.skippedRows()).isEqualTo(ROWS - PAGE_ROWS);
    }
  }

  @Test
  void anIndexThatDoesNotFitIsDamage() throws IOException {
    Path file =
        Footers.change(
            paged(),
            footer -> {
              ColumnChunk chunk = footer.row_groups.get(0).columns.get(0);
              chunk.setOffset_index_length(chunk.offset_index_length / 2);
            });

    try (BatchReader reader = open(file, new Between(0, new long[] {5, 5}))) {
      assertThatThrownBy(reader::next)
          .hasMessageContaining("is damaged: in column 'up', a page index cannot be parsed");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(i - 60)::tinyint",
        "(i - 60)::int",
        "(i * 100000000000)::bigint",
        "(i + 130)::utinyint",
        "(i + 4000000000)::uinteger",
        "(i + 18000000000000000000)::ubigint",
        "'key ' || i",
        "(i / 4)::decimal(9, 2)",
        "DATE '1969-12-01' + i::int",
        "md5(i::varchar)::uuid"
      })
  void aBloomFilterRulesOutGroupsButNeverOneThatHasTheValue(String expression)
      throws IOException, SQLException {
    Path file = scratch.resolve("bloom.parquet");
    try (DuckDb duck = new DuckDb()) {
      duck.run(
          "COPY (SELECT %s v FROM (SELECT n // 2048 * 20 + n %% 20 i FROM range(12288) t(n))) TO '%s' (ROW_GROUP_SIZE 2048)"
              .formatted(expression, file));
    }
    List<byte[]> rows = PackedTable.read(file).rows();

    long ruledOut = 0;
    for (int row = 0; row < rows.size(); row += 1501) {
      byte[] field = rows.get(row);
      try (BatchReader reader =
          open(file, new Sought(0, Arrays.copyOfRange(field, 1, field.length)))) {
        assertThat(PackedTable.rows(PackedTable.open(file).data(), reader.rows())).contains(field);
        ruledOut += reader.ruledOutRows();
      }
    }
    assertThat(ruledOut).isGreaterThan(4L * rows.size());
  }
}
