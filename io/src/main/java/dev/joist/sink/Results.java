package dev.joist.sink;

import dev.joist.core.batch.Batch;
import dev.joist.core.batch.ColumnSink;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.format.LiveProgress;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.values.KV;

/**
 * Where the partitions of a step go: into a destination's files, or on to the pipeline's next step.
 *
 * @param <T> what the step emits
 */
public interface Results<T> extends Serializable {
  /** One attempt at one partition. A record's value is its payload. */
  interface Partition extends ColumnSink, Closeable {
    /** Completes the partition, and sends the tally with it. */
    void finish(Tally tally) throws IOException;
  }

  Partition open(int partition, Consumer<T> out) throws IOException;

  /** The element that carries an earlier task's tally on to the commit. */
  T carrying(Tally tally);

  Coder<T> coder(Coder<Block> blocks);

  /** Files, for each of which the step emits a receipt. */
  record Stored(Destination destination) implements Results<KV<Integer, Receipt>> {
    @Override
    public Partition open(int partition, Consumer<KV<Integer, Receipt>> out) throws IOException {
      PartWriter part = destination.open(partition);
      return new Partition() {
        @Override
        public void add(KeyedRecord record) throws IOException {
          part.add(record);
        }

        @Override
        public boolean offer(Batch batch, int[] columns) throws IOException {
          return part.offer(batch, columns);
        }

        @Override
        public void finish(Tally tally) throws IOException {
          out.accept(part.finish().with(tally).keyed());
          LiveProgress.PARTS_WRITTEN.increment();
        }

        @Override
        public void close() throws IOException {
          part.close();
        }
      };
    }

    @Override
    public KV<Integer, Receipt> carrying(Tally tally) {
      return Receipt.carrying(tally).keyed();
    }

    @Override
    public Coder<KV<Integer, Receipt>> coder(Coder<Block> blocks) {
      return Receipt.coder();
    }
  }

  /** Blocks of records with no key, whose order is the partition's number and their place in it. */
  record Flowing() implements Results<Block> {
    private static final int PLACE_BITS = 40;

    @Override
    public Partition open(int partition, Consumer<Block> out) {
      return new Partition() {
        private final BlockBuilder blocks = new BlockBuilder(Block.FULL_SIZE, out::accept);
        private final KeyedRecord placed =
            new KeyedRecord().setKey(new byte[Long.BYTES], 0, 0, Long.BYTES);
        private final Slice payload = new Slice();
        private long position = (long) partition << PLACE_BITS;

        @Override
        public void add(KeyedRecord record) throws IOException {
          Words.putLong(placed.keyArray(), 0, position++);
          blocks.add(placed.setValue(record.value(payload)));
        }

        @Override
        public void finish(Tally tally) throws IOException {
          blocks.flush();
          out.accept(carrying(tally));
        }

        @Override
        public void close() {}
      };
    }

    @Override
    public Block carrying(Tally tally) {
      return Block.carrying(tally);
    }

    @Override
    public Coder<Block> coder(Coder<Block> blocks) {
      return blocks;
    }
  }
}
