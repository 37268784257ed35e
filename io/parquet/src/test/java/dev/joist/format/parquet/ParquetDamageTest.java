package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.schema.Column;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are cut, changed or past a limit. */
class ParquetDamageTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  @TempDir Path scratch;

  private Path small() throws IOException {
    return PackedTable.of(Column.of("word", Plain.STRING), "a", "b", null, "a", "a")
        .write(scratch.resolve("small.parquet"));
  }

  private Path theirs(int seed, WriterVersion version) throws IOException {
    RandomTable source = new RandomTable(new Random(seed * 7919L), 6, 40);
    return ParquetJava.write(
        scratch.resolve("theirs.parquet"),
        source.schema,
        source.groups,
        writer ->
            writer
                .withWriterVersion(version)
                .withDictionaryEncoding(seed % 2 == 0)
                .withPageWriteChecksumEnabled(false));
  }

  private static void assertRefusedCheaply(Path file, String problem) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    assertThatThrownBy(() -> PackedTable.read(file))
        .isInstanceOf(BadDataException.class)
        .hasMessageStartingWith(file.toString())
        .hasMessageContaining(problem);
    assertThat(THREADS.getCurrentThreadAllocatedBytes() - before).isLessThan(20 << 20);
  }

  @Test
  void everyCutIsAnErrorThatNamesTheFile() throws IOException {
    Path file = small();
    byte[] bytes = Files.readAllBytes(file);
    for (int length = 0; length < bytes.length; length++) {
      assertRefusedCheaply(Files.write(file, Arrays.copyOf(bytes, length)), "is damaged");
    }
  }

  @Test
  void noChangedBitInThePagesGivesOtherRows() throws IOException {
    PackedTable table = PackedTable.read(theirs(1, WriterVersion.PARQUET_1_0));
    Path file = table.write(scratch.resolve("ours.parquet"), Codec.NONE, 1);
    byte[] bytes = Files.readAllBytes(file);
    long pageBytes = Footers.of(file).row_groups.get(0).total_compressed_size;
    int errors = 0;
    for (int at = 4; at < 4 + pageBytes; at += 3) {
      bytes[at] ^= (byte) (1 << (at % 8));
      try {
        assertThat(PackedTable.read(Files.write(file, bytes)).rows())
            .as("at " + at)
            .containsExactlyElementsOf(table.rows());
      } catch (BadDataException e) {
        assertThat(e).hasMessageStartingWith(file.toString());
        errors++;
      }
      bytes[at] ^= (byte) (1 << (at % 8));
    }
    assertThat(errors).isGreaterThan((int) (0.9 * pageBytes / 3));
  }

  /** With no checksums a value may change unseen, but no row may go missing. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void randomDamageGivesAllRowsOrAnErrorThatNamesTheFile(int seed) throws IOException {
    Path file = theirs(seed, WriterVersion.values()[seed / 2 % 2]);
    byte[] bytes = Files.readAllBytes(file);
    Random random = new Random(seed);
    for (int i = 0; i < 200; i++) {
      byte[] changed = bytes.clone();
      changed[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        assertThat(PackedTable.read(Files.write(file, changed)).rows()).hasSize(40);
      } catch (BadDataException e) {
        assertThat(e).hasMessageStartingWith(file.toString());
      }
    }
  }

  private Path withFirstPage(Consumer<PageHeader> change) throws IOException {
    Path file =
        PackedTable.of(
                Column.of("n", ColumnType.LONG),
                Collections.nCopies(100, "7").toArray(String[]::new))
            .write(scratch.resolve("page.parquet"));
    byte[] bytes = Files.readAllBytes(file);
    InputStream in = new ByteArrayInputStream(bytes, 4, bytes.length);
    PageHeader header = Util.readPageHeader(in);
    change.accept(header);
    ByteSink out = new ByteSink();
    out.write(bytes, 0, 4);
    Util.writePageHeader(header, out);
    in.transferTo(out);
    return Files.write(file, out.toArray());
  }

  @Test
  void aHugePageIsRefused() throws IOException {
    assertRefusedCheaply(
        withFirstPage(header -> header.setUncompressed_page_size(2_000_000_000)),
        "a page is larger than the limit of 128 MiB");
  }

  @Test
  void aDictionaryThatClaimsMoreThanItHoldsIsRefused() throws IOException {
    assertRefusedCheaply(
        withFirstPage(header -> header.dictionary_page_header.setNum_values(16_000_000)),
        "a page ends before its values do");
  }

  @Test
  void aHugeFooterIsRefused() throws IOException {
    Path file = small();
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.seek(70 << 20);
      sparse.writeInt(Integer.reverseBytes(65 << 20));
      sparse.writeBytes("PAR1");
    }
    assertRefusedCheaply(file, "its footer is larger than the limit of 64 MiB");
  }

  @Test
  void aFooterThatClaimsAHugeListIsRefused() throws IOException {
    // The version, and then a schema of 2^26 elements.
    assertRefusedCheaply(
        Footers.replace(small(), HexFormat.of().parseHex("150219fc80808020")),
        "its footer cannot be parsed");
  }

  @Test
  void aFooterWithEndlesslyNestedUnknownFieldsIsRefused() throws IOException {
    assertRefusedCheaply(
        Footers.replace(small(), HexFormat.of().parseHex("fc".repeat(200_000))),
        "its footer cannot be parsed");
  }

  @ParameterizedTest
  @ValueSource(ints = {101, 5000})
  void deepNestingIsRefused(int depth) throws IOException {
    SchemaElement group =
        new SchemaElement("g").setRepetition_type(FieldRepetitionType.REQUIRED).setNum_children(1);
    assertRefusedCheaply(
        Footers.change(
            small(), footer -> footer.schema.addAll(1, Collections.nCopies(depth, group))),
        "nested more than 100 deep");
  }

  @Test
  void theDeepestNestingSurvivesARoundTrip() throws IOException {
    PackedTable table =
        PackedTable.of(
            Column.of("deep", ColumnTypes.parse("list<".repeat(100) + "int" + ">".repeat(100))),
            "[".repeat(100) + "1,2" + "]".repeat(100),
            "[[]]");
    assertThat(PackedTable.read(table.write(scratch.resolve("deep.parquet"))).text())
        .isEqualTo(table.text());
  }
}
