package dev.joist.files;

import dev.joist.BadDataException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Part;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.DatasetOutput;
import dev.joist.sink.Destination;
import dev.joist.sink.PartWriter;
import dev.joist.sink.Receipt;
import dev.joist.sink.ReceiptCoder;
import dev.joist.transforms.SortedSink;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;

/** Writes sorted partitions as the parts of a dataset. */
final class DatasetSink<T> implements SortedSink<T, Receipt> {
  private static final String ADVICE = "; sort by the key alone, ascending, and withWholeKeys()";

  private final transient OutputFolder folder;
  private final ElementRows<T> elements;

  /** What the manifest promises that the parts are sorted by. */
  private final RowKey key;

  private final RowFormat format;
  private final Destination destination;
  private boolean taken;

  /** A sink is not told what the sort's key is. Only a MapFile's order is known, and checked. */
  DatasetSink(OutputFolder folder, ElementRows<T> elements) {
    Schema schema = elements.schema();
    boolean keyed = Formats.of(schema).has(Format.Trait.SORTED);
    this.folder = folder;
    this.elements = elements;
    this.key = keyed ? RowKey.of(schema, List.of(KeyColumn.of("key"))) : RowKey.NONE;
    this.format = folder.plan(schema).rows(key, keyed ? Partitioning.RANGE : Partitioning.NONE);
    this.destination = new DatasetOutput(folder.prepare(), format, Map.of());
  }

  /** A staging folder serves one job, so each later one gets a sink of its own. */
  @Override
  public synchronized SortedSink<T, Receipt> forJob() {
    if (taken) {
      return new DatasetSink<>(folder, elements);
    }
    taken = true;
    return this;
  }

  @Override
  public Receipt write(int partition, Iterator<T> inOrder) throws IOException {
    ElementEncoder<T> encoder = new ElementEncoder<>(elements, key, format);
    ByteSink buffer = new ByteSink();
    KeyedRecord record = new KeyedRecord();
    try (PartWriter part = destination.open(partition)) {
      while (inOrder.hasNext()) {
        buffer.clear();
        encoder.write(inOrder.next(), buffer, record);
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
      Slice last = Slice.of(filled.get(i - 1).lastKeyBytes());
      Slice first = Slice.of(filled.get(i).firstKeyBytes());
      if (KeyOrder.compare(key.order().keys(), last, first) >= 0) {
        throw new BadDataException(
            "one MapFile ends with the key '%s' and the next starts with '%s'%s"
                .formatted(key.describe(last), key.describe(first), ADVICE));
      }
    }
    destination.commit(receipts);
  }

  @Override
  public Coder<Receipt> receiptCoder() {
    return ReceiptCoder.INSTANCE;
  }
}
