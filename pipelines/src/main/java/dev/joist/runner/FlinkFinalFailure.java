package dev.joist.runner;

import dev.joist.FinalFailure;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/** Keeps a JobManager from restarting a job after a data error, whether or not a client watches. */
public final class FlinkFinalFailure implements FinalFailure {
  @Override
  public Throwable mark(@Nullable Throwable cause) {
    return new SuppressRestartsException(cause);
  }
}
