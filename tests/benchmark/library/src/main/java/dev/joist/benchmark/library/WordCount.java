package dev.joist.benchmark.library;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.windowing.FixedWindows;
import org.apache.beam.sdk.transforms.windowing.GlobalWindows;
import org.apache.beam.sdk.transforms.windowing.IntervalWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.values.KV;
import org.joda.time.Duration;
import org.joda.time.Instant;

/** A stock word count by the hour, on any runner. A line is its minute, and then its words. */
final class WordCount {
  private WordCount() {}

  static void run(String runner, String input, String output) {
    Pipeline pipeline = Pipeline.create(PipelineOptionsFactory.fromArgs(options(runner)).create());
    pipeline
        .apply(TextIO.read().from(input))
        .apply(ParDo.of(new Words()))
        .apply(Window.into(FixedWindows.of(Duration.standardHours(1))))
        .apply(Count.perElement())
        .apply(ParDo.of(new Lines()))
        .apply("Leave the windows", Window.into(new GlobalWindows()))
        .apply(TextIO.write().to(output + "/part"));
    pipeline.run().waitUntilFinish();
  }

  /** The direct runner is spared the checks that it makes for tests. */
  private static String[] options(String runner) {
    return runner.equals("DirectRunner")
        ? new String[] {
          "--runner=" + runner, "--enforceImmutability=false", "--enforceEncodability=false"
        }
        : new String[] {"--runner=" + runner};
  }

  static final class Words extends DoFn<String, String> {
    @ProcessElement
    public void process(@Element String line, OutputReceiver<String> out) {
      String[] words = line.split(" ", -1);
      Instant time = Instant.EPOCH.plus(Duration.standardMinutes(Long.parseLong(words[0])));
      for (int i = 1; i < words.length; i++) {
        out.outputWithTimestamp(words[i], time);
      }
    }
  }

  static final class Lines extends DoFn<KV<String, Long>, String> {
    @ProcessElement
    public void process(
        @Element KV<String, Long> count, IntervalWindow hour, OutputReceiver<String> out) {
      long number = Duration.millis(hour.start().getMillis()).getStandardHours();
      out.output(number + " " + count.getKey() + " " + count.getValue());
    }
  }
}
