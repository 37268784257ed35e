package dev.joist.format.parquet;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.codec.Compressor;
import dev.joist.core.bytes.ByteSink;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Compresses and checksums pages, for all the columns of one file in turn. */
final class PageEncoder implements AutoCloseable {
  /** The page that is being made. */
  final ByteSink raw;

  /** Room for a page's values, while it is made. */
  final Values scratch = new Values();

  final CompressionCodec codec;

  private final Compressor compressor;
  private final ByteSink compressed;
  private final CRC32 crc = new CRC32();

  PageEncoder(Codec codec, Buffers buffers) {
    this.raw = buffers.take();
    this.compressed = buffers.take();
    this.codec = PageCodecs.stored(codec);
    this.compressor = PageCodecs.compressor(codec);
  }

  /** Adds levels to the page. If the list is empty, all entries have the highest. */
  void addLevels(IntList levels, int entries, int most) {
    if (most == 0) {
      return;
    }
    raw.writeInt(0);
    int start = raw.size();
    if (levels.size == 0) {
      RleEncoder.writeRun(most, entries, RleDecoder.widthOf(most), raw);
    } else {
      RleEncoder.write(levels, RleDecoder.widthOf(most), raw);
    }
    LittleEndian.putInt(raw.array(), start - Integer.BYTES, raw.size() - start);
  }

  /** Appends the page after its header, and returns what the two take before compression. */
  int finish(PageHeader header, ByteSink out) throws IOException {
    if (raw.size() > ParquetLimits.PAGE_BYTES) {
      throw new BadDataException(
          "a row's values would make a Parquet page larger than the limit of "
              + (ParquetLimits.PAGE_BYTES >> 20)
              + " MiB; write another format");
    }
    compressed.clear();
    compressor.compress(raw.slice(), compressed);
    crc.reset();
    crc.update(compressed.array(), 0, compressed.size());
    header
        .setUncompressed_page_size(raw.size())
        .setCompressed_page_size(compressed.size())
        .setCrc((int) crc.getValue());
    int start = out.size();
    Util.writePageHeader(header, out);
    int size = out.size() - start + raw.size();
    out.write(compressed.slice());
    raw.clear();
    return size;
  }

  @Override
  public void close() {
    compressor.close();
  }
}
