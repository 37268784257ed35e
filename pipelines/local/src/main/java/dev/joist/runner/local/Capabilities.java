package dev.joist.runner.local;

import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.runners.PTransformOverride;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.apache.beam.sdk.util.construction.PTransformMatchers;
import org.apache.beam.sdk.util.construction.SplittableParDo;
import org.apache.beam.sdk.util.construction.SplittableParDoNaiveBounded;
import org.apache.beam.sdk.values.PCollection;

/** Refuses what the runner cannot run, and has Beam rewrite splittable {@code DoFn}s. */
final class Capabilities extends Pipeline.PipelineVisitor.Defaults {
  private boolean anySplittable;

  private Capabilities() {}

  /**
   * @throws UnsupportedOperationException if the pipeline needs state, timers, bundle finalization
   *     or unbounded input
   */
  static void prepare(Pipeline pipeline) {
    Capabilities found = new Capabilities();
    pipeline.traverseTopologically(found);
    // Most pipelines have none, and start sooner without loading Beam's rewriting.
    if (found.anySplittable) {
      pipeline.replaceAll(
          List.of(
              PTransformOverride.of(
                  PTransformMatchers.splittableParDo(), new SplittableParDo.OverrideFactory<>()),
              PTransformOverride.of(
                  PTransformMatchers.splittableProcessKeyedBounded(),
                  new SplittableParDoNaiveBounded.OverrideFactory<>())));
    }
  }

  static UnsupportedOperationException refusal(TransformHierarchy.Node node, String reason) {
    return new UnsupportedOperationException(
        "The local runner cannot run %s, which %s; choose another, such as --runner=DirectRunner"
            .formatted(node.getFullName(), reason));
  }

  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    return node.getTransform() instanceof Read.Bounded
        ? CompositeBehavior.DO_NOT_ENTER_TRANSFORM
        : CompositeBehavior.ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    for (PCollection<?> output : node.getOutputs().values()) {
      if (output.isBounded() == PCollection.IsBounded.UNBOUNDED) {
        throw refusal(node, "is unbounded");
      }
    }
    if (node.getTransform() instanceof ParDo.MultiOutput<?, ?> step) {
      DoFnSignature fn = DoFnSignatures.signatureForDoFn(step.getFn());
      if (fn.usesState()
          || fn.usesTimers()
          || fn.onWindowExpiration() != null
          || fn.processElement().requiresTimeSortedInput()) {
        throw refusal(node, "needs state or timers");
      }
      if (DoFnSignatures.usesBundleFinalizer(step.getFn())) {
        throw refusal(node, "needs bundle finalization");
      }
      anySplittable |= fn.processElement().isSplittable();
    }
  }
}
