package dev.joist.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.batch.Batch;
import dev.joist.options.JobOptions;
import dev.joist.runner.local.Local;
import dev.joist.runner.local.LocalRunner;
import dev.joist.runner.profile.Profile;
import dev.joist.table.Session;
import dev.joist.table.Table;
import dev.joist.table.Write;
import dev.joist.testing.Duck;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random plans of several steps must give the rows that DuckDB gives, in the same order wherever
 * one is promised. Every plan is valid, so a refusal is a failure.
 *
 * <p>{@code -Djoist.plans=N} runs so many plans. {@code -Djoist.seed=S} runs that one, or starts
 * there if both are given.
 *
 * <p>A new kind of step is a method in the list of {@link RowSteps}, {@link GroupSteps}, {@link
 * JoinSteps} or {@link ChangeSteps}. A new function or aggregate is a {@link Formula} in {@link
 * Expressions} or {@link GroupSteps}, and a new format a layout in {@link Inputs}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DifferentialTest {
  /** How a plan is run and its rows are read back. */
  private enum Way {
    SESSION_TO_CSV,
    SESSION_TO_PARQUET,
    ONE_PIPELINE
  }

  private static final int[] BATCH_ROWS = {1, 2, 3, 7, 16, 100, 1024};

  private static final Long SMALL_SPLIT = 700L;

  private Path folder;
  private Duck duck;
  private Inputs inputs;

  @BeforeAll
  void open(@TempDir Path shared) throws SQLException {
    folder = shared;
    duck = new Duck();
    inputs = new Inputs(folder, duck);
  }

  @AfterAll
  void close() throws SQLException {
    System.clearProperty(Batch.ROWS_PROPERTY);
    duck.close();
  }

  static LongStream seeds() {
    Long first = Long.getLong("joist.seed");
    return LongStream.iterate(first == null ? 0 : first, seed -> seed + 1)
        .limit(Long.getLong("joist.plans", first == null ? 300 : 1));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aRandomPlanGivesTheRowsOfItsSql(long seed) {
    Draft draft = new Draft(seed, inputs);
    Query query = draft.query(draft.random.nextInt(1, 5));
    Way way =
        draft.oneIn(4) && !draft.needsSession
            ? Way.ONE_PIPELINE
            : draft.oneIn(4) ? Way.SESSION_TO_PARQUET : Way.SESSION_TO_CSV;
    Integer partitions = draft.fixesParts || draft.oneIn(2) ? null : draft.random.nextInt(1, 5);
    // A forced merge of buckets needs its joins fused.
    boolean rewrites = draft.needsSession || !draft.oneIn(3);
    int batchRows = BATCH_ROWS[Math.floorMod(seed, BATCH_ROWS.length)];
    System.setProperty(Batch.ROWS_PROPERTY, Integer.toString(batchRows));
    // Inputs of several tasks have their joins fused, and their filters carried across splits.
    Long splitBytes = seed % 3 == 0 ? SMALL_SPLIT : null;
    String sql = draft.sql("select %s from %s order by pos".formatted(query.names(), query));
    try {
      List<List<String>> expected = duck.query("%s", sql);
      List<List<String>> actual =
          run(
              query.table().select(query.names()),
              way,
              JobOptions.DEFAULT
                  .withPartitions(partitions)
                  .withRewrites(rewrites)
                  .withSplitBytes(splitBytes));
      assertThat(query.ordered() ? actual : sorted(actual))
          .containsExactlyElementsOf(query.ordered() ? expected : sorted(expected));
    } catch (IOException | SQLException | RuntimeException | AssertionError e) {
      throw new AssertionError(
          "-Djoist.seed=%d (%s, partitions: %s, rewrites: %s, rows in a batch: %d)%n%s%n%s%n%s"
              .formatted(seed, way, partitions, rewrites, batchRows, draft.calls(), sql, e),
          e);
    }
  }

  private static List<List<String>> sorted(List<List<String>> rows) {
    return rows.stream().sorted(Comparator.comparing(row -> String.join("\t", row))).toList();
  }

  private List<List<String>> run(Table table, Way way, JobOptions options)
      throws IOException, SQLException {
    Path output = folder.resolve(way == Way.SESSION_TO_PARQUET ? "out.parquet" : "out.csv");
    Files.deleteIfExists(output);
    Write write = table.write(output.toString()).with(options);
    if (way == Way.ONE_PIPELINE) {
      PipelineOptions local = PipelineOptionsFactory.create();
      local.setRunner(LocalRunner.class);
      Pipeline pipeline = Pipeline.create(local);
      pipeline.apply(write);
      pipeline.run().waitUntilFinish();
    } else {
      try (Session session =
          Session.open(Map.of(), InputStream.nullInputStream(), OutputStream.nullOutputStream())) {
        session.run(write, new Local(Profile.of(Map.of())));
      }
    }
    return way == Way.SESSION_TO_PARQUET
        ? duck.query("from '%s'", output)
        : Duck.printedBy(new Joist.Result(0, Files.readAllBytes(output), ""));
  }
}
