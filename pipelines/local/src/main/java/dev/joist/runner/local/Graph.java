package dev.joist.runner.local;

import static java.util.Objects.requireNonNull;

import dev.joist.core.step.Step;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.beam.runners.core.metrics.MetricsContainerStepMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.Impulse;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Redistribute;
import org.apache.beam.sdk.transforms.Reshuffle;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.util.construction.SplittableParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.TupleTag;
import org.apache.beam.sdk.values.WindowedValues;
import org.apache.beam.sdk.values.WindowingStrategy;

/**
 * A pipeline as stages of bundles. A collection is complete after some stage. What needs all of
 * one, which is a shuffle or a step with a side input, starts the bundles of a later stage.
 */
final class Graph extends Pipeline.PipelineVisitor.Defaults implements Closeable {
  /** Where bundles start. It is asked once the earlier stages have ended. */
  @FunctionalInterface
  interface Root {
    List<Bundle.Input> inputs() throws IOException;
  }

  private final int threads;
  private final HeapShare share;
  private final MetricsContainerStepMap metrics;
  private final IdentityHashMap<PCollection<?>, List<Bundle.Reader<?>>> readers =
      new IdentityHashMap<>();
  private final IdentityHashMap<PCollection<?>, Integer> lastStages = new IdentityHashMap<>();
  private final TreeMap<Integer, List<Root>> stages = new TreeMap<>();
  private final Cleanups resources = new Cleanups();
  private int steps;

  private Graph(int threads, HeapShare share, MetricsContainerStepMap metrics) {
    this.threads = threads;
    this.share = share;
    this.metrics = metrics;
  }

  /**
   * @throws UnsupportedOperationException if the pipeline needs what this runner lacks
   */
  static Graph of(
      Pipeline pipeline, int threads, HeapShare share, MetricsContainerStepMap metrics) {
    Capabilities.prepare(pipeline);
    Graph graph = new Graph(threads, share, metrics);
    pipeline.traverseTopologically(graph);
    return graph;
  }

  Collection<List<Root>> stages() {
    return stages.values();
  }

  @SuppressWarnings("unchecked") // They were added for this collection.
  <T> List<Bundle.Reader<T>> readersOf(PCollection<T> collection) {
    return (List<Bundle.Reader<T>>) (List<?>) readers.getOrDefault(collection, List.of());
  }

  /** Takes whole the composites that it can run faster than their parts. */
  @Override
  public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
    PTransform<?, ?> transform = node.getTransform();
    if (transform instanceof Read.Bounded<?> read) {
      addSource(node, read.getSource());
    } else if (transform instanceof Reshuffle
        || transform instanceof Redistribute.RedistributeByKey) {
      addRedistribution(node);
    } else if (!(transform instanceof Combine.PerKey<?, ?, ?> combine && lift(node, combine))) {
      return CompositeBehavior.ENTER_TRANSFORM;
    }
    return CompositeBehavior.DO_NOT_ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(TransformHierarchy.Node node) {
    PTransform<?, ?> transform = node.getTransform();
    if (transform instanceof SplittableParDo.PrimitiveBoundedRead<?> read) {
      addSource(node, read.getSource());
    } else if (transform instanceof Impulse) {
      PCollection<byte[]> output = only(node.getOutputs());
      Bundle.Input impulse =
          bundle -> bundle.output(output).accept(WindowedValues.valueInGlobalWindow(new byte[0]));
      addRoot(0, output, () -> List.of(impulse));
    } else if (transform instanceof ParDo.MultiOutput<?, ?> step) {
      addStep(node, step);
    } else if (transform instanceof GroupByKey) {
      addGroupByKey(node);
    } else if (transform instanceof Window.Assign<?> assign) {
      addFused(node, output -> new AssignWindows<>(assign.getWindowFn(), output));
    } else if (transform instanceof Flatten.PCollections
        || transform instanceof View.CreatePCollectionView) {
      addFused(node, Graph::into);
    } else {
      throw Capabilities.refusal(node, "is no primitive of a batch pipeline");
    }
  }

  private <T> void addSource(TransformHierarchy.Node node, BoundedSource<T> source) {
    PCollection<T> output = only(node.getOutputs());
    addRoot(0, output, new SourceSplits<>(infoOf(node), source, output));
  }

  private <T> void addRedistribution(TransformHierarchy.Node node) {
    PCollection<T> input = only(node.getInputs());
    PCollection<T> output = only(node.getOutputs());
    StoredBundles<T> stored =
        resources.add(StoredBundles.redistributed(infoOf(node), input, into(output)));
    addShuffle(node, stored, stored);
  }

  private <K, V> void addGroupByKey(TransformHierarchy.Node node) {
    PCollection<KV<K, V>> input = only(node.getInputs());
    Bundle.Reader<KV<K, Iterable<V>>> output = into(only(node.getOutputs()));
    KvCoder<K, V> coder = (KvCoder<K, V>) input.getCoder();
    WindowingStrategy<?, ?> windowing = input.getWindowingStrategy();
    if (BlockShuffle.suits(coder, windowing)) {
      BlockShuffle<K, V> shuffle = resources.add(new BlockShuffle<>(coder, share, output));
      addShuffle(node, shuffle, shuffle);
    } else if (windowing.needsMerge()) {
      MergeWindows<K, V, ?> merge = new MergeWindows<>(infoOf(node), coder, windowing, output);
      addShuffle(node, merge, resources.add(merge.shuffle()));
    } else {
      SortShuffle<K, V> shuffle =
          resources.add(new SortShuffle<>(infoOf(node), coder, windowing, output));
      addShuffle(node, shuffle, shuffle);
    }
  }

  private <K, V, OutT> boolean lift(
      TransformHierarchy.Node node, Combine.PerKey<K, V, OutT> combine) {
    Optional<LiftedCombine<K, V, ?, OutT>> lifted =
        combine.getSideInputs().isEmpty()
            ? LiftedCombine.of(
                infoOf(node), combine.getFn(), only(node.getInputs()), only(node.getOutputs()))
            : Optional.empty();
    lifted.ifPresent(step -> addShuffle(node, step, resources.add(step.shuffle())));
    return lifted.isPresent();
  }

  private <T> void addShuffle(TransformHierarchy.Node node, Bundle.Reader<T> writer, Root root) {
    PCollection<T> input = only(node.getInputs());
    read(input, writer);
    addRoot(lastStage(node) + 1, only(node.getOutputs()), root);
  }

  /** Adds a step that runs within the bundles of its inputs. */
  private <T> void addFused(
      TransformHierarchy.Node node, Function<PCollection<T>, Bundle.Reader<T>> step) {
    PCollection<T> output = only(node.getOutputs());
    node.getInputs().values().forEach(input -> read(cast(input), step.apply(output)));
    lastStages.put(output, lastStage(node));
  }

  private <T, OutT> void addStep(
      TransformHierarchy.Node node, ParDo.MultiOutput<T, OutT> transform) {
    PCollection<T> input = only(node.toAppliedPTransform(getPipeline()).getMainInputs());
    SideInputs sides = new SideInputs();
    for (PCollectionView<?> view : transform.getSideInputs().values()) {
      if (!sides.contains(view)) {
        PCollection<Object> side = cast(requireNonNull(view.getPCollection()));
        read(side, sides.collector(view, side.getCoder()));
      }
    }
    int stage = lastStage(node) + (sides.isEmpty() ? 0 : 1);
    Bundle.Reader<T> step =
        transform.getFn() instanceof Step<T, OutT> own
            ? new WorkStep<>(infoOf(node), own, only(node.getOutputs()))
            : resources.add(
                new DoFnStep<>(infoOf(node), transform, input, node.getOutputs(), sides));
    if (sides.isEmpty()) {
      read(input, step);
    } else {
      StoredBundles<T> waiting = resources.add(StoredBundles.asTheyCome(infoOf(node), input, step));
      read(input, waiting);
      schedule(stage, waiting);
    }
    node.getOutputs().values().forEach(output -> lastStages.put(output, stage));
  }

  private StepInfo infoOf(TransformHierarchy.Node node) {
    return new StepInfo(
        steps++,
        metrics.getContainer(node.getFullName()),
        getPipeline().getOptions(),
        threads,
        share);
  }

  private void addRoot(int stage, PCollection<?> output, Root root) {
    schedule(stage, root);
    lastStages.put(output, stage);
  }

  private void schedule(int stage, Root root) {
    stages.computeIfAbsent(stage, unused -> new ArrayList<>()).add(root);
  }

  private <T> void read(PCollection<T> collection, Bundle.Reader<T> reader) {
    readers.computeIfAbsent(collection, unused -> new ArrayList<>()).add(reader);
  }

  /** The stage after which all of a transform's inputs are complete. */
  private int lastStage(TransformHierarchy.Node node) {
    return node.getInputs().values().stream()
        .mapToInt(input -> requireNonNull(lastStages.get(input)))
        .max()
        .orElse(0);
  }

  private static <T> Bundle.Reader<T> into(PCollection<T> collection) {
    return bundle -> bundle.output(collection);
  }

  private static <T> PCollection<T> only(Map<TupleTag<?>, PCollection<?>> collections) {
    return cast(collections.values().iterator().next());
  }

  @SuppressWarnings("unchecked") // Beam's graph has lost the types that its transforms checked.
  private static <T> PCollection<T> cast(PCollection<?> collection) {
    return (PCollection<T>) collection;
  }

  @Override
  public void close() throws IOException {
    resources.close();
  }
}
