package dev.joist.transforms;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.runners.direct.DirectOptions;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.metrics.MetricNameFilter;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.metrics.MetricsFilter;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/** A pipeline on the direct runner, with its checks on, whose results can be looked at. */
final class Job {
  private static final Map<String, List<Object>> COLLECTED = new ConcurrentHashMap<>();

  final Pipeline pipeline;
  private PipelineResult result;

  Job() {
    DirectOptions options = PipelineOptionsFactory.as(DirectOptions.class);
    options.setTargetParallelism(2);
    options.setStableUniqueNames(PipelineOptions.CheckEnabled.OFF);
    pipeline = Pipeline.create(options);
  }

  <T> PCollection<T> of(List<T> elements, Coder<T> coder) {
    return pipeline.apply(Create.of(elements).withCoder(coder));
  }

  /** A list that is filled when the job runs. */
  @SuppressWarnings("unchecked")
  <T> List<T> collect(PCollection<T> elements) {
    String id = UUID.randomUUID().toString();
    COLLECTED.put(id, Collections.synchronizedList(new ArrayList<>()));
    elements.apply(
        MapElements.into(TypeDescriptors.booleans()).via(each -> COLLECTED.get(id).add(each)));
    return (List<T>) COLLECTED.get(id);
  }

  void run() {
    result = pipeline.run();
    COLLECTED.clear();
  }

  long counter(String step, String name) {
    MetricsFilter filter =
        MetricsFilter.builder()
            .addStep(step)
            .addNameFilter(MetricNameFilter.named("joist", name))
            .build();
    long sum = 0;
    for (MetricResult<Long> counter : result.metrics().queryMetrics(filter).getCounters()) {
      sum += counter.getCommitted();
    }
    return sum;
  }

  static <T> List<T> inOrder(List<SortedChunk<T>> chunks) {
    return chunks.stream().sorted().flatMap(chunk -> chunk.elements().stream()).toList();
  }
}
