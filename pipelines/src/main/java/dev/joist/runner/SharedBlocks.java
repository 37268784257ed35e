package dev.joist.runner;

import dev.joist.block.Block;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.util.VarInt;
import org.jspecify.annotations.Nullable;

/**
 * The coder of blocks within one JVM, which writes a block's number in place of its bytes. The
 * direct runner clones all of a group's elements through their coder whenever a bundle adds to the
 * group. Blocks never change, so a clone may be the block itself.
 */
final class SharedBlocks extends CustomCoder<Block> implements AutoCloseable {
  private static final AtomicLong JOBS = new AtomicLong();
  private static final Map<Long, Numbers> OPEN = new ConcurrentHashMap<>();

  /** The blocks of one job. */
  private static final class Numbers {
    // Blocks are equal only to themselves.
    private final Map<Block, Integer> numbers = new HashMap<>();
    private final List<Block> blocks = new ArrayList<>();

    synchronized int of(Block block) {
      Integer known = numbers.putIfAbsent(block, blocks.size());
      if (known != null) {
        return known;
      }
      blocks.add(block);
      return blocks.size() - 1;
    }

    synchronized Block block(int number) {
      return blocks.get(number);
    }
  }

  private final long job = JOBS.incrementAndGet();

  SharedBlocks() {
    OPEN.put(job, new Numbers());
  }

  private Numbers numbers() throws IOException {
    Numbers numbers = OPEN.get(job);
    if (numbers == null) {
      throw new IOException("The job has ended");
    }
    return numbers;
  }

  @Override
  public void encode(Block block, OutputStream out) throws IOException {
    VarInt.encode(numbers().of(block), out);
  }

  @Override
  public Block decode(InputStream in) throws IOException {
    return numbers().block(VarInt.decodeInt(in));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SharedBlocks coder && coder.job == job;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(job);
  }

  /** Lets go of the job's blocks. */
  @Override
  public void close() {
    OPEN.remove(job);
  }
}
