package dev.joist.transforms;

import dev.joist.core.step.Commit;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/** Sorts into a sink, commits, and then gives the receipts. */
final class WriteSorted<T, ReceiptT> extends PTransform<PCollection<T>, PCollection<ReceiptT>> {
  private final SortSettings<T> settings;
  private final SortedSink<T, ReceiptT> sink;

  WriteSorted(SortSettings<T> settings, SortedSink<T, ReceiptT> sink) {
    this.settings = settings;
    this.sink = sink;
  }

  @Override
  public PCollection<ReceiptT> expand(PCollection<T> input) {
    SortedSink<T, ReceiptT> own = sink.forJob();
    return settings
        .sort(input, writer(own))
        .setCoder(KvCoder.of(VarIntCoder.of(), KvCoder.of(VarIntCoder.of(), own.receiptCoder())))
        .apply("Commit", new Commit<>(new SinkPublisher<>(own), null, own.receiptCoder()));
  }

  /** Gives each receipt with its partition, all under one key. */
  private static <T, ReceiptT> SortSettings.Use<T, KV<Integer, KV<Integer, ReceiptT>>> writer(
      SortedSink<T, ReceiptT> sink) {
    return (partition, elements, out) -> {
      try (SortedElements<T>.Run all = elements.rest()) {
        ReceiptT receipt = sink.write(partition, all);
        if (all.hasNext()) {
          throw new IllegalStateException(
              "%s left elements of partition %d unwritten"
                  .formatted(sink.getClass().getName(), partition));
        }
        out.accept(KV.of(0, KV.of(partition, receipt)));
      }
    };
  }

  @Override
  protected String getKindString() {
    return "TotalSort";
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    settings.display(builder);
    builder.add(DisplayData.item("sink", sink.getClass()));
  }

  private record SinkPublisher<ReceiptT>(SortedSink<?, ReceiptT> sink)
      implements Commit.Publisher<KV<Integer, ReceiptT>, ReceiptT> {
    @Override
    public int partitionOf(KV<Integer, ReceiptT> receipt) {
      return receipt.getKey();
    }

    @Override
    public void publish(List<KV<Integer, ReceiptT>> receipts, Consumer<ReceiptT> out)
        throws IOException {
      List<ReceiptT> inOrder = receipts.stream().map(KV::getValue).toList();
      sink.commit(inOrder);
      inOrder.forEach(out);
    }
  }
}
