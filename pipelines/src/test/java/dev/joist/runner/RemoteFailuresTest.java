package dev.joist.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.BadDataException;
import dev.joist.JoistException;
import dev.joist.UsageException;
import dev.joist.bucket.NotBucketedException;
import dev.joist.format.MisplacedSplitException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RemoteFailuresTest {
  /** As a job server reports it: nothing but the text of the stack trace. */
  private static RuntimeException afterTheTrip(RuntimeException onWorker) {
    StringWriter trace = new StringWriter();
    new IllegalStateException(onWorker).printStackTrace(new PrintWriter(trace));
    return RemoteFailures.recover(new RuntimeException("The runner failed:\n" + trace));
  }

  static Stream<RuntimeException> errors() {
    return Stream.of(
        new MisplacedSplitException("a.csv"),
        new NotBucketedException("part-1 is out of order"),
        new UsageException("out exists"),
        new BadDataException("line 2: 'dev.joist.UsageException: x' is no number"));
  }

  @ParameterizedTest
  @MethodSource("errors")
  void kindAndMessageSurvive(RuntimeException error) {
    assertThat(afterTheTrip(error))
        .isExactlyInstanceOf(error.getClass())
        .hasMessage(error.getMessage());
  }

  @Test
  void otherFailuresAreNotBlamedOnTheData() {
    assertThat(afterTheTrip(new ArithmeticException("overflow")))
        .isNotInstanceOf(JoistException.class);
  }
}
