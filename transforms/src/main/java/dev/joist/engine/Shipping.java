package dev.joist.engine;

import java.io.Serializable;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * How the work of a step reaches the workers. Runners copy steps and sources again and again, the
 * direct runner twice for every bundle, so the work travels in a parcel that is cheap to copy.
 */
public interface Shipping {
  /** For any runner: the work is serialized once, and each copy that is used opens its own. */
  Shipping USUAL = new Shipping() {};

  /** Some work on its way. */
  interface Parcel<T> extends Serializable {
    T open();

    /** The work for one thread: a new copy at each call, unless all threads may share it. */
    default T openOwn() {
      return open();
    }
  }

  default <T extends Serializable> Parcel<T> pack(T work) {
    return new SerializedParcel<>(work);
  }

  /** The coder of work items, which nobody changes. */
  default <T> Coder<T> items(Coder<T> usual) {
    return usual;
  }

  /**
   * Whether the runner keeps all that a step emits for one element, so that reading must be a
   * source.
   */
  default boolean holdsOutput() {
    return false;
  }

  /** A new pipeline whose steps travel this way. */
  default Pipeline newPipeline(PipelineOptions options) {
    return new ShippingPipeline(options, this);
  }

  /** The way of a pipeline. A user's own has the usual one. */
  static Shipping of(Pipeline pipeline) {
    return pipeline instanceof ShippingPipeline own ? own.shipping : USUAL;
  }
}
