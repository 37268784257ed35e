package dev.joist.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.codec.Codec;
import dev.joist.format.DataFile;
import dev.joist.format.Range;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.ColumnIndexValidator;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables, with parquet-java at the other end. */
class RandomTablesTest {
  private static final List<Codec> CODECS =
      List.of(Codec.NONE, Codec.SNAPPY, Codec.GZIP, Codec.ZSTD, Codec.LZ4);
  private static final List<CompressionCodecName> THEIR_CODECS =
      List.of(
          CompressionCodecName.UNCOMPRESSED,
          CompressionCodecName.SNAPPY,
          CompressionCodecName.GZIP,
          CompressionCodecName.ZSTD,
          CompressionCodecName.LZ4_RAW);

  @TempDir Path scratch;

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachReadsWhatTheOtherWrites(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    // The long tables have several pages in a chunk, and dictionaries that overflow.
    RandomTable source =
        seed % 8 == 0
            ? new RandomTable(random, 4, 45_000)
            : new RandomTable(random, 8, random.nextInt(1500));
    Path theirs =
        ParquetJava.write(
            scratch.resolve("theirs.parquet"),
            source.schema,
            source.groups,
            writer ->
                writer
                    .withWriterVersion(WriterVersion.values()[random.nextInt(2)])
                    .withCompressionCodec(THEIR_CODECS.get(seed % THEIR_CODECS.size()))
                    .withDictionaryEncoding(random.nextBoolean())
                    .withByteStreamSplitEncoding(random.nextBoolean())
                    .withDictionaryPageSize(1 << random.nextInt(8, 20))
                    .withPageSize(1 << random.nextInt(9, 18))
                    .withRowGroupSize(1L << random.nextInt(15, 24)));

    PackedTable table = PackedTable.read(theirs);
    assertThat(hex(table.rows())).isEqualTo(hex(source.rows));

    Path ours =
        table.write(
            scratch.resolve("ours.parquet"),
            CODECS.get(random.nextInt(CODECS.size())),
            1 + seed % 3);
    assertThat(schemaOf(ours)).isEqualTo(schemaOf(theirs));
    assertThat(ParquetJava.values(ours))
        .isEqualTo(source.groups.stream().map(ParquetJava::values).toList());
    assertThat(ColumnIndexValidator.checkContractViolations(new LocalInputFile(ours))).isEmpty();
    assertThat(hex(inRandomSplits(ours, random))).isEqualTo(hex(source.rows));
  }

  private static List<byte[]> inRandomSplits(Path file, Random random) throws IOException {
    DataFile data = PackedTable.open(file).data();
    List<byte[]> rows = new ArrayList<>();
    for (long start = 0, end; start < data.length(); start = end) {
      end = Math.min(data.length(), start + 1 + random.nextLong(data.length() / 2));
      rows.addAll(PackedTable.rows(data, new Range(start, end)));
    }
    return rows;
  }

  private static List<String> hex(List<byte[]> rows) {
    return rows.stream().map(HexFormat.of()::formatHex).toList();
  }

  /** parquet-java gives floats a newer order, whose statistics older readers ignore. */
  private static String schemaOf(Path file) throws IOException {
    try (ParquetFileReader reader = ParquetJava.open(file)) {
      return reader
          .getFileMetaData()
          .getSchema()
          .toString()
          .replace(" columnorder(TYPE_DEFINED_ORDER)", "");
    }
  }
}
