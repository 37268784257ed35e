package dev.joist.partition;

import dev.joist.block.KeyedRecord;
import dev.joist.block.RecordSink;

/** A routing in which the record alone decides its one partition. */
public interface Partitioner extends Routing {
  int partition(KeyedRecord record);

  @Override
  default RecordSink into(Router router) {
    return record -> router.send(partition(record), record);
  }
}
