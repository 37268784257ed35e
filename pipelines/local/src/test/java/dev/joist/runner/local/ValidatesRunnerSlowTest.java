package dev.joist.runner.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.testing.UsesBundleFinalizer;
import org.apache.beam.sdk.testing.UsesExternalService;
import org.apache.beam.sdk.testing.UsesOnWindowExpiration;
import org.apache.beam.sdk.testing.UsesRequiresTimeSortedInput;
import org.apache.beam.sdk.testing.UsesSdkHarnessEnvironment;
import org.apache.beam.sdk.testing.UsesStatefulParDo;
import org.apache.beam.sdk.testing.UsesTestStream;
import org.apache.beam.sdk.testing.UsesTimerMap;
import org.apache.beam.sdk.testing.UsesTimersInParDo;
import org.apache.beam.sdk.testing.UsesTriggeredSideInputs;
import org.apache.beam.sdk.testing.UsesUnboundedPCollections;
import org.apache.beam.sdk.testing.UsesUnboundedSplittableParDo;
import org.apache.beam.sdk.testing.ValidatesRunner;
import org.junit.experimental.categories.Categories;
import org.junit.experimental.categories.Category;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;

/** Beam's own tests of a runner, which are written for JUnit 4. */
class ValidatesRunnerSlowTest {
  /** State, timers, bundle finalization, unbounded input, and workers in other processes. */
  private static final Set<Class<?>> REFUSED =
      Set.of(
          UsesStatefulParDo.class,
          UsesOnWindowExpiration.class,
          UsesRequiresTimeSortedInput.class,
          UsesTimersInParDo.class,
          UsesTimerMap.class,
          UsesBundleFinalizer.class,
          UsesTestStream.class,
          UsesUnboundedPCollections.class,
          UsesUnboundedSplittableParDo.class,
          UsesExternalService.class,
          UsesSdkHarnessEnvironment.class);

  private static final Filter SUPPORTED =
      Categories.CategoryFilter.categoryFilter(true, Set.of(ValidatesRunner.class), true, REFUSED);

  @TempDir static Path folder;

  private static void choose(Class<?> runner) {
    System.setProperty(
        TestPipeline.PROPERTY_BEAM_TEST_PIPELINE_OPTIONS,
        "[\"--runner=%s\", \"--tempRoot=%2$s\", \"--tempLocation=%2$s\"]"
            .formatted(runner.getName(), folder));
  }

  @AfterAll
  static void forgetTheRunner() {
    System.clearProperty(TestPipeline.PROPERTY_BEAM_TEST_PIPELINE_OPTIONS);
  }

  @TestFactory
  List<DynamicTest> beamsOwn() throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    for (Class<?> type : classesThatValidateRunners()) {
      for (Description test : Request.aClass(type).getRunner().getDescription().getChildren()) {
        if (test.isTest() && SUPPORTED.shouldRun(test)) {
          tests.add(DynamicTest.dynamicTest(test.getDisplayName(), () -> run(type, test)));
        }
      }
    }
    assertThat(tests).hasSizeGreaterThan(200);
    return tests;
  }

  private static void run(Class<?> type, Description test) throws Throwable {
    Category category = test.getAnnotation(Category.class);
    boolean sleeps =
        category != null && List.of(category.value()).contains(UsesTriggeredSideInputs.class);
    choose(sleeps ? ManyThreads.class : LocalRunner.class);
    Result result = new JUnitCore().run(Request.aClass(type).filterWith(test));
    if (!result.wasSuccessful()) {
      throw result.getFailures().get(0).getException();
    }
  }

  /** For a test whose source has a hundred shards, each of which waits for ten seconds. */
  public static final class ManyThreads extends PipelineRunner<PipelineResult> {
    public static ManyThreads fromOptions(PipelineOptions unused) {
      return new ManyThreads();
    }

    @Override
    public PipelineResult run(Pipeline pipeline) {
      return new LocalRunner(100, Runtime.getRuntime().maxMemory()).run(pipeline);
    }
  }

  /** Found by their bytes, since Beam's other tests need libraries that are not here. */
  private static List<Class<?>> classesThatValidateRunners() throws Exception {
    JarURLConnection anyTest =
        (JarURLConnection)
            ValidatesRunner.class
                .getResource("/org/apache/beam/sdk/transforms/ParDoTest.class")
                .openConnection();
    anyTest.setUseCaches(false);
    String category = ValidatesRunner.class.descriptorString();
    List<Class<?>> classes = new ArrayList<>();
    try (JarFile jar = anyTest.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        try (InputStream in = jar.getInputStream(entry)) {
          if (entry.getName().endsWith(".class")
              && new String(in.readAllBytes(), StandardCharsets.ISO_8859_1).contains(category)) {
            classes.add(Class.forName(entry.getName().replace(".class", "").replace('/', '.')));
          }
        }
      }
    }
    return classes;
  }
}
