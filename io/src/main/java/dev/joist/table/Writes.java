package dev.joist.table;

import dev.joist.UsageException;
import dev.joist.Wording;
import dev.joist.engine.Runner;
import dev.joist.plan.execution.OnePipeline;
import dev.joist.plan.execution.Request;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PDone;

/**
 * Several outputs of one plan. A table that more than one of them is made from is computed once, so
 * all of them see the same rows of it, even if one replaces the files that it was read from.
 *
 * <pre>{@code
 * Table changes = Table.read("customers").diff(Table.read("export.csv"), "id");
 * Table merged = Table.read("customers").merge(Changes.of(changes), "id");
 * pipeline.apply(Writes.of(merged.write("customers").withOverwrite(), changes.write("audit.csv")));
 * }</pre>
 *
 * <p>Each output appears whole or not at all, but they do not appear at one instant. A {@link
 * Session} publishes them in their order and stops at the first that fails, and there a later one
 * may read what an earlier one has written.
 */
public final class Writes extends PTransform<PBegin, PDone> {
  final transient List<Request> requests;
  private final transient Map<String, String> settings = new HashMap<>();

  private Writes(List<Write> writes) {
    super("Table.Writes");
    if (writes.isEmpty()) {
      throw new UsageException("name at least one output");
    }
    this.requests = writes.stream().map(Write::request).toList();
    for (Write write : writes) {
      write.settings().forEach(this::addSetting);
    }
  }

  private void addSetting(String name, String value) {
    if (!settings.computeIfAbsent(name, unused -> value).equals(value)) {
      throw new UsageException("the outputs of one plan give two values to the setting " + name);
    }
  }

  public static Writes of(Write... writes) {
    return of(List.of(writes));
  }

  public static Writes of(List<Write> writes) {
    return new Writes(writes);
  }

  /** The jobs that the pipeline would have, as an indented tree: a line an item. */
  public List<String> explain() throws IOException {
    return OnePipeline.explain(Storage.fromEnvironment(settings), requests).jobs().stream()
        .map(Wording.JAVA::render)
        .toList();
  }

  /** As {@link Write#run()}. The outputs are published in their order. */
  public Report run() throws IOException {
    return run(Runner.local());
  }

  /** As {@link #run()}, on the runner that these options name. */
  public Report run(PipelineOptions runner) throws IOException {
    return run(Runner.of(runner));
  }

  private Report run(Runner runner) throws IOException {
    Session session = Session.open(settings, System.in, System.out);
    try (runner;
        session) {
      session.run(this, runner);
      return session.report();
    }
  }

  @Override
  public PDone expand(PBegin begin) {
    try {
      OnePipeline.write(begin.getPipeline(), Storage.fromEnvironment(settings), requests);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return PDone.in(begin.getPipeline());
  }
}
