package dev.joist.files;

import dev.joist.BadDataException;
import dev.joist.block.KeyedRecord;
import dev.joist.bytes.ByteSink;
import dev.joist.bytes.Slice;
import dev.joist.dataset.Part;
import dev.joist.dataset.Partitioning;
import dev.joist.output.DatasetOutput;
import dev.joist.output.Destination;
import dev.joist.output.PartWriter;
import dev.joist.output.Receipt;
import dev.joist.output.RowFormat;
import dev.joist.schema.Format;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.transforms.SortedSink;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;

/**
 * Writes sorted partitions as the parts of a dataset.
 *
 * @param key what the manifest promises that they are sorted by
 */
record DatasetSink<T>(ElementEncoder<T> encoder, RowKey key, Destination destination)
    implements SortedSink<T, Receipt> {
  private static final String ADVICE = "; sort by the key alone, ascending, and withWholeKeys()";

  /** A sink is not told what the sort's key is. Only a MapFile's order is known, and checked. */
  static <T> DatasetSink<T> of(OutputFolder folder, ElementRows<T> elements) {
    Schema schema = elements.schema();
    boolean keyed = schema.format() == Format.MAPFILE;
    RowKey key = keyed ? RowKey.of(schema, List.of(KeyColumn.of("key"))) : RowKey.NONE;
    RowFormat format =
        folder.plan(schema).rows(key, keyed ? Partitioning.RANGE : Partitioning.NONE);
    return new DatasetSink<>(
        new ElementEncoder<>(elements, key, format),
        key,
        new DatasetOutput(folder.prepare(), format, Map.of()));
  }

  @Override
  public Receipt write(int partition, Iterator<T> inOrder) throws IOException {
    ElementEncoder<T> own = encoder.copy();
    ByteSink buffer = new ByteSink();
    KeyedRecord record = new KeyedRecord();
    try (PartWriter part = destination.open(partition)) {
      while (inOrder.hasNext()) {
        buffer.clear();
        own.write(inOrder.next(), buffer, record);
        part.add(record);
      }
      return part.finish();
    }
  }

  @Override
  public void commit(List<Receipt> receipts) throws IOException {
    List<Part> filled =
        receipts.stream().map(Receipt::part).filter(part -> part.records() > 0).toList();
    for (int i = 1; i < filled.size() && !key.fields().isEmpty(); i++) {
      byte[] last = filled.get(i - 1).lastKeyBytes();
      byte[] first = filled.get(i).firstKeyBytes();
      if (key.order().keys().compare(last, 0, last.length, first, 0, first.length) >= 0) {
        throw new BadDataException(
            "one MapFile ends with the key '%s' and the next starts with '%s'%s"
                .formatted(key.describe(Slice.of(last)), key.describe(Slice.of(first)), ADVICE));
      }
    }
    destination.commit(receipts);
  }

  @Override
  public Coder<Receipt> receiptCoder() {
    return SerializableCoder.of(Receipt.class);
  }
}
