package dev.joist.core.join;

import dev.joist.core.block.Block;
import dev.joist.core.block.RecordSink;
import dev.joist.core.block.Tally;
import dev.joist.engine.Shipping;
import java.io.IOException;
import java.io.Serializable;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.TupleTagList;
import org.jspecify.annotations.Nullable;

/**
 * The broadcast strategy: the held inputs are a side input, hashed once on each worker, and the
 * streamed input is never shuffled. Each bundle reports which keys it met, so that one last step
 * can deal with the held rows that nothing matched. The input must have at least one element.
 *
 * @param <InT> a piece of the streamed input
 */
public final class BroadcastJoin<InT, OutT>
    extends PTransform<PCollection<InT>, PCollection<OutT>> {
  /** How a piece of the streamed input gives its records. */
  public interface StreamedSide<InT> extends Serializable {
    /** The partition that the consumer is given for this piece. */
    int partition(InT piece);

    /** Hands over the records, and returns what was counted on the way. */
    Tally read(InT piece, RecordSink out) throws IOException;

    /** The same, where it may instead count the records that cannot match the held rows. */
    default Tally read(InT piece, JoinTable held, RecordSink out) throws IOException {
      return read(piece, out);
    }
  }

  private final transient PCollection<Block> held;
  private final JoinShape shape;
  private final StreamedSide<InT> streamedSide;
  private final int lastPartition;
  private final JoinConsumer<OutT> consumer;
  private final Coder<OutT> coder;

  /**
   * Joins pieces to {@code held}, the records of all other inputs.
   *
   * @param lastPartition the partition that the consumer is given for the held rows' own results
   */
  public BroadcastJoin(
      JoinShape shape,
      PCollection<Block> held,
      StreamedSide<InT> streamedSide,
      int lastPartition,
      JoinConsumer<OutT> consumer,
      Coder<OutT> coder) {
    this.shape = shape;
    this.held = held;
    this.streamedSide = streamedSide;
    this.lastPartition = lastPartition;
    this.consumer = consumer;
    this.coder = coder;
  }

  @Override
  public PCollection<OutT> expand(PCollection<InT> pieces) {
    SharedTable table = new SharedTable(shape, held.apply("Broadcast", View.asIterable()));
    Shipping shipping = Shipping.of(pieces.getPipeline());
    Shipping.Parcel<JoinConsumer<OutT>> packed = shipping.pack(consumer);
    TupleTag<OutT> results = new TupleTag<>("results");
    TupleTag<KV<Integer, byte[]>> met = new TupleTag<>("met");
    PCollectionTuple probed =
        pieces.apply(
            "Join",
            ParDo.of(new ProbeFn<>(table, shipping.pack(streamedSide), packed, met))
                .withSideInputs(table.view)
                .withOutputTags(results, TupleTagList.of(met)));
    probed.get(results).setCoder(coder);
    PCollection<OutT> rest =
        probed
            .get(met)
            .setCoder(KvCoder.of(VarIntCoder.of(), ByteArrayCoder.of()))
            .apply("Gather met keys", GroupByKey.create())
            .apply(
                "Finish",
                ParDo.of(new FinishFn<>(table, lastPartition, packed)).withSideInputs(table.view))
            .setCoder(coder);
    return PCollectionList.of(probed.get(results)).and(rest).apply(Flatten.pCollections());
  }

  /** One bulk copy, where {@code BitSet}'s own methods take a call for every word. */
  private static byte[] toBytes(BitSet bits) {
    long[] words = bits.toLongArray();
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
    bytes.asLongBuffer().put(words);
    return bytes.array();
  }

  /** The table of one run of one join, which lives as long as a task of this JVM uses it. */
  private static final class SharedTable implements Serializable {
    private static final Map<String, WeakReference<JoinTable>> BUILT = new HashMap<>();

    /** Workers may see the side input in any order, yet must number its keys alike. */
    private static final Comparator<Block> BY_CONTENT =
        (one, other) -> Arrays.compare(one.array(), 0, one.size(), other.array(), 0, other.size());

    private final String id = UUID.randomUUID().toString();
    private final JoinShape shape;
    private final PCollectionView<Iterable<Block>> view;
    private transient @Nullable JoinTable table;

    SharedTable(JoinShape shape, PCollectionView<Iterable<Block>> view) {
      this.shape = shape;
      this.view = view;
    }

    JoinTable get(String job, Supplier<Iterable<Block>> sideInput) {
      if (table == null) {
        synchronized (BUILT) {
          BUILT.values().removeIf(reference -> reference.get() == null);
          WeakReference<JoinTable> built = BUILT.get(id + job);
          JoinTable shared = built == null ? null : built.get();
          if (shared == null) {
            List<Block> blocks = new ArrayList<>();
            sideInput.get().forEach(blocks::add);
            blocks.sort(BY_CONTENT);
            // The other tasks wait for the table, so their cores are free to build it.
            shared = new JoinTable(shape, blocks, Runtime.getRuntime().availableProcessors());
            BUILT.put(id + job, new WeakReference<>(shared));
          }
          table = shared;
        }
      }
      return table;
    }

    JoinTable get(DoFn<?, ?>.ProcessContext context) {
      return get("/" + context.getPipelineOptions().getOptionsId(), () -> context.sideInput(view));
    }
  }

  private static final class ProbeFn<InT, OutT> extends DoFn<InT, OutT> {
    private final SharedTable table;
    private final Shipping.Parcel<StreamedSide<InT>> streamedSide;
    private final Shipping.Parcel<JoinConsumer<OutT>> consumer;
    private final TupleTag<KV<Integer, byte[]>> metTag;
    private transient BitSet met;
    private transient boolean probed;

    ProbeFn(
        SharedTable table,
        Shipping.Parcel<StreamedSide<InT>> streamedSide,
        Shipping.Parcel<JoinConsumer<OutT>> consumer,
        TupleTag<KV<Integer, byte[]>> metTag) {
      this.table = table;
      this.streamedSide = streamedSide;
      this.consumer = consumer;
      this.metTag = metTag;
    }

    @StartBundle
    public void start() {
      met = new BitSet();
      probed = false;
    }

    @ProcessElement
    public void probe(ProcessContext context) throws IOException {
      probed = true;
      JoinTable held = table.get(context);
      consumer
          .open()
          .consume(
              streamedSide.open().partition(context.element()),
              rows -> {
                HashJoin join = new HashJoin(held, met, rows);
                consumer
                    .open()
                    .carry(
                        streamedSide.open().read(context.element(), held, join), context::output);
                return join.counts();
              },
              context::output);
    }

    @FinishBundle
    public void report(FinishBundleContext context) {
      // While the side input is not ready, the direct runner runs empty bundles. If those gave
      // output it would never fall idle, which it must do to start the side input's source.
      if (probed) {
        context.output(
            metTag,
            KV.of(0, toBytes(met)),
            GlobalWindow.INSTANCE.maxTimestamp(),
            GlobalWindow.INSTANCE);
      }
    }
  }

  private static final class FinishFn<OutT> extends DoFn<KV<Integer, Iterable<byte[]>>, OutT> {
    private final SharedTable table;
    private final int partition;
    private final Shipping.Parcel<JoinConsumer<OutT>> consumer;

    FinishFn(SharedTable table, int partition, Shipping.Parcel<JoinConsumer<OutT>> consumer) {
      this.table = table;
      this.partition = partition;
      this.consumer = consumer;
    }

    @ProcessElement
    public void finish(ProcessContext context) throws IOException {
      BitSet met = new BitSet();
      context
          .element()
          .getValue()
          .forEach(bytes -> met.or(BitSet.valueOf(ByteBuffer.wrap(bytes).asLongBuffer())));
      JoinTable held = table.get(context);
      consumer.open().carry(held.tally(), context::output);
      consumer
          .open()
          .consume(
              partition,
              rows -> {
                HashJoin join = new HashJoin(held, met, rows);
                join.finish();
                return join.counts();
              },
              context::output);
    }
  }
}
