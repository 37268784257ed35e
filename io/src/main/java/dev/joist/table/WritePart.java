package dev.joist.table;

import dev.joist.block.RecordCursor;
import dev.joist.block.RecordSink;
import dev.joist.output.Destination;
import dev.joist.output.PartWriter;
import dev.joist.output.Receipt;
import dev.joist.sort.PartitionConsumer;
import dev.joist.table.Shuffling.Combiner;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.beam.sdk.values.KV;

/** Writes a sorted partition, through a reducer, as its part. */
public record WritePart(Destination destination, Combiner reducer)
    implements PartitionConsumer<KV<Integer, Receipt>> {
  @Override
  public void consume(int partition, RecordCursor sorted, Consumer<KV<Integer, Receipt>> out)
      throws IOException {
    try (PartWriter part = destination.open(partition)) {
      RecordSink sink = reducer.before(part);
      while (sorted.next()) {
        sink.add(sorted.record());
      }
      sink.flush();
      out.accept(part.finish().keyed());
    }
  }
}
