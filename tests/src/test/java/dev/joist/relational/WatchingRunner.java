package dev.joist.relational;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PValue;

/** The direct runner, after a look at what each collection of the pipeline is made of. */
public final class WatchingRunner extends PipelineRunner<PipelineResult> {
  private static final Map<String, Set<Class<?>>> COLLECTIONS = new ConcurrentHashMap<>();

  /** Beam finds this by its name. */
  public static WatchingRunner fromOptions(PipelineOptions options) {
    return new WatchingRunner();
  }

  /**
   * The collections seen since the last call, each with the classes that its elements are made of.
   */
  static Map<String, Set<Class<?>>> takeCollections() {
    Map<String, Set<Class<?>>> seen = Map.copyOf(COLLECTIONS);
    COLLECTIONS.clear();
    return seen;
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitValue(PValue value, TransformHierarchy.Node producer) {
            if (value instanceof PCollection<?> collection) {
              COLLECTIONS.put(
                  collection.getName(), parts(collection.getCoder()).collect(Collectors.toSet()));
            }
          }
        });
    return DirectRunner.fromOptions(pipeline.getOptions()).run(pipeline);
  }

  private static Stream<Class<?>> parts(Coder<?> coder) {
    return Stream.concat(
        Stream.<Class<?>>of(coder.getEncodedTypeDescriptor().getRawType()),
        coder.getCoderArguments().stream().flatMap(WatchingRunner::parts));
  }
}
