package dev.joist.format.parquet;

import dev.joist.BadDataException;
import dev.joist.core.block.Memory;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.format.BloomFilterHeader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** Asks the Bloom filter of a chunk, if it has one, about values. */
final class BloomFilters {
  /** Of more values than this, one is likely to be a false match. */
  private static final int MAX_VALUES = 1 << 10;

  private static final int MAX_BYTES = 8 << 20;
  private static final int BLOCK_BYTES = 32;

  private BloomFilters() {}

  /** False only if the chunk has none of these packed values. */
  static boolean mayHold(PageSource source, RowGroupInfo group, Leaf leaf, List<Slice> values)
      throws IOException {
    ColumnMetaData chunk = group.chunk(leaf);
    if (chunk.bloom_filter_offset <= 0
        || values.size() > MAX_VALUES
        || leaf.physical() == Type.BOOLEAN) {
      return true;
    }
    BloomFilter filter = read(source, chunk.bloom_filter_offset);
    return filter == null || values.stream().anyMatch(value -> mayHold(filter, leaf, value));
  }

  /** Null if it is too large, or of an unknown kind. */
  private static @Nullable BloomFilter read(PageSource source, long position) throws IOException {
    // A header is shorter than a block, and at least one of those follows it.
    ByteArrayInputStream in = new ByteArrayInputStream(source.readIndex(position, BLOCK_BYTES));
    BloomFilterHeader header;
    try {
      header = Util.readBloomFilterHeader(in);
    } catch (IOException | RuntimeException e) {
      return null;
    }
    if (!header.algorithm.isSetBLOCK()
        || !header.hash.isSetXXHASH()
        || !header.compression.isSetUNCOMPRESSED()
        || header.numBytes < BLOCK_BYTES
        || header.numBytes % BLOCK_BYTES != 0
        || header.numBytes > Math.min(MAX_BYTES, Memory.bufferBytes())) {
      return null;
    }
    long bits = position + BLOCK_BYTES - in.available();
    return new BlockSplitBloomFilter(source.readIndex(bits, header.numBytes));
  }

  /** A filter holds the hashes of plain values, without their lengths. */
  private static boolean mayHold(BloomFilter filter, Leaf leaf, Slice packed) {
    Values value = new Values();
    value.array = Arrays.copyOf(packed.toArray(), packed.length() + LittleEndian.SLACK);
    value.add(Values.reference(0, packed.length()));
    try {
      new ValueEncoder(leaf).encode(value);
    } catch (BadDataException e) {
      return false;
    }
    ByteSink plain = new ByteSink();
    PlainValuesEncoder.write(leaf, value, plain);
    int start = leaf.width() == 0 ? Integer.BYTES : 0;
    return filter.findHash(
        filter.hash(Binary.fromConstantByteArray(plain.array(), start, plain.size() - start)));
  }
}
