package dev.joist.cluster;

import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configured;
import software.amazon.awssdk.core.SdkRequest;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;

/**
 * Shows a test each request of a job in this JVM, just before it is sent. To throw is to stop it.
 */
public final class S3Requests implements ExecutionInterceptor {
  private static volatile Consumer<String> listener = request -> {};

  /**
   * The option for the job that is to be watched. A request is its method and its path, or {@code
   * COPY}.
   */
  static String watchedBy(Consumer<String> watcher) {
    listener = watcher;
    return "-Dfs.s3a.audit.execution.interceptors=" + S3Requests.class.getName();
  }

  @Override
  public void beforeTransmission(
      Context.BeforeTransmission context, ExecutionAttributes attributes) {
    SdkHttpRequest request = context.httpRequest();
    listener.accept(
        (request.firstMatchingHeader("x-amz-copy-source").isPresent() ? "COPY" : request.method())
            + " "
            + request.encodedPath());
  }

  /** Reports each request to {@link Operations}. */
  public static final class Reporting extends Configured implements ExecutionInterceptor {
    @Override
    public void beforeTransmission(
        Context.BeforeTransmission context, ExecutionAttributes attributes) {
      SdkHttpRequest request = context.httpRequest();
      String verb = request.method().name();
      try {
        if (verb.equals("GET") || verb.equals("HEAD")) {
          Operations.look(getConf(), verb, request.encodedPath());
        } else {
          Operations.change(getConf(), verb, request.encodedPath());
        }
      } catch (IOException e) {
        // The client would send it again after an IOException.
        throw new IllegalStateException(e.getMessage());
      }
    }
  }

  /** Makes the server seem one that does not know conditions. */
  public static final class Unconditional implements ExecutionInterceptor {
    @Override
    public SdkRequest modifyRequest(Context.ModifyRequest context, ExecutionAttributes attributes) {
      return context.request() instanceof PutObjectRequest put
          ? put.toBuilder().overrideConfiguration(plain -> {}).build()
          : context.request();
    }
  }
}
