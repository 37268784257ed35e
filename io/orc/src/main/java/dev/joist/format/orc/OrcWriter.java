package dev.joist.format.orc;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.format.FileWriters;
import dev.joist.format.Layout;
import dev.joist.format.PartIndex;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.protobuf.ByteString;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** One file under way. In its index each stripe is a chunk, and its tail is the trailer. */
final class OrcWriter implements FileWriters.Writer {
  private static final int BATCH_BYTES = 1 << 20;
  private static final int BUFFER_BYTES = 128 << 10;

  private final String name;
  private final OutputStream file;
  private final CRC32C fileCrc = new CRC32C();
  private final CRC32C entryCrc = new CRC32C();
  private final FSDataOutputStream out;
  private final org.apache.orc.Writer writer;
  private final VectorizedRowBatch batch;
  private final VectorWriter[] columns;
  private final boolean keyed;
  private final Packed.Fields fields = new Packed.Fields();
  private final Slice payload = new Slice();
  private final ByteSink index = new ByteSink();
  private final ByteSink checksums = new ByteSink();
  private final ByteSink stripeKey = new ByteSink();
  private final ByteSink lastKey = new ByteSink();
  private boolean storesChecksums;
  private String firstKey = "";
  private boolean inStripe;
  private long entryStart;
  private long records;
  private long decodedBytes;
  private int batchBytes;

  OrcWriter(Path path, OutputStream file, OrcFile.WriterOptions options, Layout layout)
      throws IOException {
    this.name = path.getName();
    this.file = file;
    this.keyed = !layout.key().isEmpty();
    this.out =
        new FSDataOutputStream(
            new CheckedOutputStream(
                new CheckedOutputStream(new BufferedOutputStream(file, BUFFER_BYTES), fileCrc),
                entryCrc),
            null);
    TypeDescription schema = options.getSchema();
    this.batch = Vectors.batch(schema, 1);
    this.columns = new VectorWriter[batch.numCols];
    Arrays.setAll(columns, i -> VectorWriter.of(schema.getChildren().get(i), batch.cols[i]));
    this.writer = new WriterImpl(null, path, options.physicalWriter(new Stripes(options)));
    endEntry(0);
  }

  /** Has the footer hold the checksums of the stripes. */
  OrcWriter withChecksums() {
    storesChecksums = true;
    return this;
  }

  /** Hears of each stripe's end, which comes only between batches. */
  private final class Stripes extends PhysicalFsWriter {
    Stripes(OrcFile.WriterOptions options) throws IOException {
      super(out, options, new WriterEncryptionVariant[0]);
    }

    @Override
    public void finalizeStripe(
        OrcProto.StripeFooter.Builder footer, OrcProto.StripeInformation.Builder stripe)
        throws IOException {
      super.finalizeStripe(footer, stripe);
      checksums.writeInt((int) entryCrc.getValue());
      endEntry(Math.toIntExact(stripe.getNumberOfRows()));
    }

    @Override
    public void writeFileFooter(OrcProto.Footer.Builder footer) throws IOException {
      if (storesChecksums) {
        footer
            .addMetadataBuilder()
            .setName(OrcFileTail.CHECKSUMS)
            .setValue(ByteString.copyFrom(checksums.toArray()));
      }
      super.writeFileFooter(footer);
    }
  }

  private void endEntry(int rows) {
    PartIndex.append(
        Math.toIntExact(out.getPos() - entryStart),
        rows,
        (int) entryCrc.getValue(),
        stripeKey.slice(),
        index);
    entryStart = out.getPos();
    entryCrc.reset();
    stripeKey.clear();
    inStripe = false;
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    if (keyed) {
      note(record);
    }
    fields.reset(record.value(payload));
    for (VectorWriter column : columns) {
      column.write(batch.size, fields.next());
    }
    records++;
    decodedBytes += payload.length();
    batchBytes += payload.length();
    if (++batch.size == batch.getMaxSize() || batchBytes >= BATCH_BYTES) {
      writeBatch();
    }
  }

  private void note(KeyedRecord record) {
    lastKey.clear();
    lastKey.write(record.keyArray(), record.keyStart(), record.keyLength());
    if (!inStripe) {
      inStripe = true;
      stripeKey.write(lastKey.slice());
      firstKey = records == 0 ? HexFormat.of().formatHex(lastKey.toArray()) : firstKey;
    }
  }

  private void writeBatch() throws IOException {
    writer.addRowBatch(batch);
    batch.reset();
    batchBytes = 0;
  }

  @Override
  public FileWriters.Written finish() throws IOException {
    if (batch.size > 0) {
      writeBatch();
    }
    writer.close();
    endEntry(0);
    return FileWriters.Written.of(
        name, records, entryStart, decodedBytes, fileCrc, index.slice(), firstKey, lastKey.slice());
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
