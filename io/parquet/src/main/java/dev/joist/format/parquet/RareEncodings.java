package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.bitpacking.ByteBitPackingValuesReader;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Rewrites one column's pages from the encodings that few files have to the usual ones. */
final class RareEncodings {
  /** Far more values than any writer puts in one block of deltas. */
  private static final int MAX_BLOCK = 1 << 20;

  private final Leaf leaf;
  private final ByteSink plain = new ByteSink(0);

  /** It outlasts a page, since old versions of parquet-java took a prefix from the page before. */
  private final ByteSink previous = new ByteSink(0);

  /** Integers that have been decoded from deltas. */
  private record Deltas(ValuesReader values, int count) {}

  RareEncodings(Leaf leaf) {
    this.leaf = leaf;
  }

  /** The values of a page of so many entries, in the plain encoding. */
  Slice toPlain(Encoding encoding, Slice page, int entries) {
    plain.clear();
    boolean integers = leaf.physical() == Type.INT32 || leaf.physical() == Type.INT64;
    try {
      if (encoding == Encoding.BYTE_STREAM_SPLIT && leaf.width() > 1) {
        interleave(page);
      } else if (encoding == Encoding.DELTA_BINARY_PACKED && integers) {
        integers(deltas(stream(page), entries));
      } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && !leaf.storesNumber()) {
        byteArrays(null, stream(page), entries);
      } else if (encoding == Encoding.DELTA_BYTE_ARRAY && !leaf.storesNumber()) {
        ByteBufferInputStream in = stream(page);
        byteArrays(deltas(in, entries).values(), in, entries);
      } else {
        throw UnreadableParquet.unsupported(
            "values of " + leaf.physical() + " have the encoding " + encoding);
      }
    } catch (UnreadableParquet e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw UnreadableParquet.damaged("a page is not valid " + encoding);
    }
    plain.reserve(LittleEndian.SLACK);
    return plain.slice();
  }

  /**
   * Rewrites levels of the first version of the format, which are packed highest bit first, as
   * runs.
   */
  static Slice toRuns(Slice levels, int entries, int most) throws IOException {
    ParquetLimits.checkPage((long) entries * Integer.BYTES);
    ValuesReader reader = new ByteBitPackingValuesReader(most, Packer.BIG_ENDIAN);
    reader.initFromPage(entries, stream(levels));
    IntList all = new IntList();
    while (all.size < entries) {
      all.add(reader.readInteger());
    }
    ByteSink runs = new ByteSink();
    RleEncoder.write(all, RleDecoder.widthOf(most), runs);
    runs.reserve(LittleEndian.SLACK);
    return runs.slice();
  }

  private static ByteBufferInputStream stream(Slice bytes) {
    return ByteBufferInputStream.wrap(
        ByteBuffer.wrap(bytes.array(), bytes.start(), bytes.length()).slice());
  }

  /** The reader sets memory aside for what the header says, so that is checked first. */
  private static Deltas deltas(ByteBufferInputStream in, int entries) throws IOException {
    in.mark(in.available());
    int block = BytesUtils.readUnsignedVarInt(in);
    int miniblocks = BytesUtils.readUnsignedVarInt(in);
    int count = BytesUtils.readUnsignedVarInt(in);
    in.reset();
    if (block > MAX_BLOCK || miniblocks < 1 || miniblocks > block || count < 0 || count > entries) {
      throw UnreadableParquet.damaged("a page's deltas have impossible counts");
    }
    ParquetLimits.checkPage((long) count * Long.BYTES);
    ValuesReader reader = new DeltaBinaryPackingValuesReader();
    reader.initFromPage(count, in);
    return new Deltas(reader, count);
  }

  private void integers(Deltas deltas) {
    int width = leaf.width();
    for (int i = 0; i < deltas.count(); i++) {
      LittleEndian.write(deltas.values().readLong(), width, plain);
    }
  }

  private void byteArrays(@Nullable ValuesReader prefixes, ByteBufferInputStream in, int entries)
      throws IOException {
    Deltas suffixes = deltas(in, entries);
    int width = leaf.width();
    for (int i = 0; i < suffixes.count(); i++) {
      int prefix = prefixes == null ? 0 : prefixes.readInteger();
      int suffix = suffixes.values().readInteger();
      if (prefix < 0
          || prefix > previous.size()
          || suffix < 0
          || suffix > in.available()
          || (width > 0 && prefix + suffix != width)) {
        throw UnreadableParquet.damaged("a page has a value of an impossible length");
      }
      previous.setSize(prefix);
      previous.setSize(prefix + in.readNBytes(previous.reserve(suffix), prefix, suffix));
      ParquetLimits.checkPage((long) plain.size() + previous.size());
      if (width == 0) {
        LittleEndian.write(previous.size(), Integer.BYTES, plain);
      }
      plain.write(previous.slice());
    }
  }

  /** The page has the first bytes of all values, then their second bytes, and so on. */
  private void interleave(Slice page) {
    int width = leaf.width();
    int count = page.length() / width;
    if (count * width != page.length()) {
      throw UnreadableParquet.shortPage();
    }
    byte[] to = plain.reserve(page.length() + LittleEndian.SLACK);
    for (int part = 0, from = page.start(); part < width; part++) {
      for (int i = 0; i < count; i++) {
        to[i * width + part] = page.array()[from++];
      }
    }
    plain.setSize(page.length());
  }
}
