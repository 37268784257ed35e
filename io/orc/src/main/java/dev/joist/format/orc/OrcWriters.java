package dev.joist.format.orc;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.block.Memory;
import dev.joist.format.FileWriters;
import dev.joist.format.Layout;
import dev.joist.schema.Column;
import dev.joist.storage.SharedFile;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.CompressionKind;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/**
 * Writes ORC files of packed rows.
 *
 * @param encodedSchema as {@link OrcTypes#encode} gives it
 */
record OrcWriters(String encodedSchema, CompressionKind compression) implements FileWriters {
  private static final int STRIPE_BYTES = 32 << 20;

  /** A search decodes a whole stripe, so those of a sorted dataset are small. */
  private static final int SEARCHED_STRIPE_BYTES = 4 << 20;

  private static final int SEARCHED_STRIPE_ROWS = 100_000;
  private static final int COMPRESSION_BLOCK_BYTES = 64 << 10;

  private static final int LEAST_BLOCK_BYTES = 1 << 10;

  /** The compression buffers of a column's streams, which count towards the size of a stripe. */
  private static final int BLOCKS_PER_COLUMN = 10;

  /** What the library sets aside for a column's dictionary before it has any value. */
  private static final int EMPTY_DICTIONARY_BYTES = 128 << 10;

  static OrcWriters of(List<Column> columns, Codec codec) {
    return new OrcWriters(
        OrcTypes.encode(OrcTypes.schema(columns)),
        switch (codec) {
          case NONE -> CompressionKind.NONE;
          case SNAPPY -> CompressionKind.SNAPPY;
          case DEFLATE -> CompressionKind.ZLIB;
          case ZSTD -> CompressionKind.ZSTD;
          case LZ4 -> CompressionKind.LZ4;
          default ->
              throw new UsageException(
                  mark("ORC has no codec %s; its --codec is none, snappy, deflate, zstd or lz4")
                      .formatted(codec.word()));
        });
  }

  TypeDescription schema() {
    return OrcTypes.decode(encodedSchema);
  }

  /** The columns that the files are read with. */
  List<Column> columns() {
    return OrcTypes.columns(schema());
  }

  @Override
  public FileWriters.Writer whole(Storage storage, Path file, Layout layout) throws IOException {
    OrcFile.WriterOptions options =
        layout.key().isEmpty()
            ? options(STRIPE_BYTES, Integer.MAX_VALUE)
            : options(SEARCHED_STRIPE_BYTES, SEARCHED_STRIPE_ROWS);
    return new OrcWriter(file, storage.create(file), options, layout).withChecksums();
  }

  @Override
  public FileWriters.Writer piece(Storage storage, Path file, Layout layout, int number)
      throws IOException {
    return new OrcWriter(
        file, storage.create(file), options(STRIPE_BYTES, Integer.MAX_VALUE), layout);
  }

  /**
   * Times are written as they are, whatever the zone of the JVM, and in the calendar of ISO 8601.
   */
  private OrcFile.WriterOptions options(int stripeBytes, int stripeRows) {
    TypeDescription schema = schema();
    int columns = schema.getMaximumId() + 1;
    // Pieces are put end to end, so the size of a block must not depend on a worker's heap.
    int block =
        Math.max(
            LEAST_BLOCK_BYTES,
            Math.min(
                COMPRESSION_BLOCK_BYTES,
                Integer.highestOneBit(stripeBytes / BLOCKS_PER_COLUMN / columns)));
    Configuration settings = new Configuration(false);
    if ((long) columns * EMPTY_DICTIONARY_BYTES > Memory.bufferBytes()) {
      OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(settings, 0);
    }
    OrcConf.ROWS_BETWEEN_CHECKS.setInt(settings, 1);
    OrcConf.STRIPE_ROW_COUNT.setInt(settings, stripeRows);
    return OrcFile.writerOptions(settings)
        .setSchema(schema)
        .compress(compression)
        .bufferSize(block)
        .enforceBufferSize()
        .stripeSize(
            Math.max(
                Math.min(stripeBytes, Memory.bufferBytes()),
                (long) columns * BLOCKS_PER_COLUMN * block))
        .blockPadding(false)
        .memory(new OwnMemory())
        .useUTCTimestamp(true)
        .setProlepticGregorian(true);
  }

  @Override
  public void concatenate(Storage storage, List<Path> pieces, Path whole) throws IOException {
    try (FSDataOutputStream out = storage.create(whole)) {
      OrcFile.WriterOptions options = options(STRIPE_BYTES, Integer.MAX_VALUE);
      options.physicalWriter(new PhysicalFsWriter(out, options, new WriterEncryptionVariant[0]));
      org.apache.orc.Writer writer = new WriterImpl(null, whole, options);
      for (Path piece : pieces) {
        try (SharedFile file = SharedFile.open(storage, piece)) {
          append(
              StoredBytes.of(file),
              storage.fileSystem(piece).getFileStatus(piece).getLen(),
              writer);
        }
      }
      writer.close();
    }
  }

  private static void append(StoredBytes piece, long length, org.apache.orc.Writer whole)
      throws IOException {
    OrcFileTail tail = OrcFileTail.read(piece, length);
    Iterator<OrcProto.StripeStatistics> statistics = tail.statistics(piece).iterator();
    for (StripeInformation stripe : tail.stripes()) {
      ByteBuffer bytes = piece.at(stripe.getOffset(), Math.toIntExact(stripe.getLength()));
      whole.appendStripe(
          bytes.array(), bytes.arrayOffset(), bytes.remaining(), stripe, statistics.next());
    }
  }

  /**
   * A stripe's size bounds a writer. The library's own manager would hold on to an abandoned one.
   */
  private static final class OwnMemory implements MemoryManager {
    @Override
    public void addWriter(Path path, long bytes, MemoryManager.Callback writer) {}

    @Override
    public void removeWriter(Path path) {}

    @Override
    @Deprecated
    public void addedRow(int rows) {}
  }
}
