package dev.joist.core.step;

import dev.joist.engine.Shipping;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.PaneInfo;
import org.apache.beam.sdk.values.PCollection;
import org.joda.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A {@code DoFn} that does all of an element's work in one call. Beam generates code for each class
 * of {@code DoFn} as a job starts, so the steps of the data path share this one.
 */
public final class Step<InT, OutT> extends DoFn<InT, OutT> {
  /** What is done with an element. */
  @FunctionalInterface
  public interface Work<InT, OutT> extends Serializable {
    void process(InT element, Output<OutT> out) throws IOException;

    /** The work as one thread does it, if that keeps anything from one element to the next. */
    default Work<InT, OutT> forOneThread() {
      return this;
    }
  }

  /** Where the results of one element go. */
  public interface Output<OutT> extends Consumer<OutT> {
    /** Emits a result with the event time and window of the element. */
    @Override
    void accept(OutT result);

    /** Emits a result with an event time and windows of its own. */
    void accept(OutT result, Instant time, List<BoundedWindow> windows);

    /** The main output of a {@code DoFn}. */
    static <OutT> Output<OutT> of(DoFn<?, OutT>.ProcessContext context) {
      return new Output<>() {
        @Override
        public void accept(OutT result) {
          context.output(result);
        }

        @Override
        public void accept(OutT result, Instant time, List<BoundedWindow> windows) {
          context.outputWindowedValue(result, time, windows, PaneInfo.NO_FIRING);
        }
      };
    }
  }

  private final Shipping.Parcel<Work<InT, OutT>> work;
  private transient @Nullable Work<InT, OutT> started;

  private Step(Shipping.Parcel<Work<InT, OutT>> work) {
    this.work = work;
  }

  /** The caller sets the coder of the result. */
  public static <InT, OutT> PTransform<PCollection<? extends InT>, PCollection<OutT>> of(
      Work<InT, OutT> work) {
    return new PTransform<>("Step") {
      @Override
      public PCollection<OutT> expand(PCollection<? extends InT> input) {
        return input.apply(
            "Work", ParDo.of(new Step<>(Shipping.of(input.getPipeline()).pack(work))));
      }
    };
  }

  /** The work, for one thread at a time. */
  public Work<InT, OutT> newWork() {
    return work.openOwn().forOneThread();
  }

  @ProcessElement
  public void process(ProcessContext context) throws IOException {
    if (started == null) {
      started = newWork();
    }
    started.process(context.element(), Output.of(context));
  }
}
