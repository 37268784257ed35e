package dev.joist.sink;

import dev.joist.core.block.RecordCursor;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.sort.PartitionConsumer;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;

/** Writes a sorted partition, after some work on its records. */
public record WritePartition<T>(Results<T> results, Work work) implements PartitionConsumer<T> {
  /** What makes the payloads of a partition out of its records. */
  @FunctionalInterface
  public interface Work extends Serializable {
    void run(int partition, RecordCursor sorted, RecordSink part, Tally tally) throws IOException;

    /** For records whose values are the payloads already. */
    static Work through(RecordStage stage) {
      return (partition, sorted, part, tally) -> drain(sorted, stage.before(part));
    }
  }

  /** Hands over all records, and flushes. */
  public static void drain(RecordCursor records, RecordSink sink) throws IOException {
    while (records.next()) {
      sink.add(records.record());
    }
    sink.flush();
  }

  @Override
  public void consume(int partition, RecordCursor sorted, Consumer<T> out) throws IOException {
    try (Results.Partition part = results.open(partition, out)) {
      Tally tally = new Tally();
      work.run(partition, sorted, part, tally);
      part.finish(tally);
    }
  }

  @Override
  public void carry(Tally tally, Consumer<T> out) {
    out.accept(results.carrying(tally));
  }
}
