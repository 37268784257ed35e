package dev.joist.transforms;

import dev.joist.Counting;
import dev.joist.block.BlockCompression;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.BlockCoder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.Slice;
import dev.joist.core.join.JoinConsumer;
import dev.joist.core.join.JoinedRows;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * Packs the rows of a join into blocks for {@link DecodeJoined}, so that a runner handles single
 * results only in that last step. A record's key is the left side's value and its value the right
 * side's, either of which is empty if the side is absent.
 */
final class JoinedBlocks implements JoinedRows {
  /** These blocks are never shuffled, so they are not worth compressing. */
  static final Coder<Block> CODER = BlockCoder.of(BlockCompression.NONE);

  /** The value of a side that a row lacks. */
  static final Slice ABSENT = new Slice();

  private final BlockBuilder blocks;
  private final KeyedRecord pair = new KeyedRecord();
  private final Slice left = new Slice();
  private final Slice right = new Slice();

  JoinedBlocks(Consumer<Block> out) {
    blocks = new BlockBuilder(Block.FULL_SIZE, out::accept);
  }

  /** Packs the rows of one partition of a join, and counts them. It is a {@link JoinConsumer}. */
  static void pack(int partition, JoinConsumer.Run run, Consumer<Block> out) throws IOException {
    JoinedBlocks blocks = new JoinedBlocks(out);
    run.into(blocks).forEach(Counting::add);
    blocks.flush();
  }

  @Override
  public void add(@Nullable KeyedRecord[] sides) throws IOException {
    add(valueOf(sides[0], left), valueOf(sides[1], right));
  }

  /** Adds a row by the values of its sides. */
  void add(Slice first, Slice second) throws IOException {
    blocks.add(
        pair.setKey(first.array(), first.start(), first.length(), first.length()).setValue(second));
  }

  /** Hands on the last block. */
  void flush() throws IOException {
    blocks.flush();
  }

  /** The value of a side, which is {@link #ABSENT} for null. */
  static Slice valueOf(@Nullable KeyedRecord side, Slice into) {
    return side == null ? ABSENT : side.value(into);
  }
}
