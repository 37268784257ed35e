package dev.joist.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.construction.resources.PipelineResources;

/**
 * The code that workers in other processes must be sent.
 *
 * @param usesHBase whether the command has turned out to need HBase's jar, which is the largest
 */
record WorkerJars(List<Path> usersClasspath, Scratch scratch, BooleanSupplier usesHBase) {
  /**
   * A Flink cluster has its own Flink and logger, and no use for Beam's other runners or its cloud
   * libraries. {@code job-jar.xml} leaves out the same.
   */
  private static final Pattern NOT_FOR_FLINK =
      Pattern.compile(
          "(flink-|slf4j-|beam-runners-direct-|beam-sdks-java-(harness|extensions-google)|google-cloud-|proto-google-cloud-|grpc-|conscrypt-|tink-).*\\.jar");

  /** Joist, its libraries and the user's classes. */
  List<String> all() throws IOException {
    return asJars(Stream.concat(own(), usersClasspath.stream()));
  }

  /** Those of {@link #all} that a Flink cluster needs. */
  List<String> forFlink() throws IOException {
    Stream<Path> needed =
        own()
            .filter(entry -> !NOT_FOR_FLINK.matcher(String.valueOf(entry.getFileName())).matches());
    return asJars(Stream.concat(needed, usersClasspath.stream()));
  }

  private Stream<Path> own() {
    return PipelineResources.detectClassPathResourcesToStage(
            WorkerJars.class.getClassLoader(), PipelineOptionsFactory.create())
        .stream()
        .map(Path::of)
        .filter(
            entry ->
                usesHBase.getAsBoolean()
                    || !String.valueOf(entry.getFileName()).startsWith("hbase-shaded-"));
  }

  /** The user's classes alone. */
  List<String> users() throws IOException {
    return asJars(usersClasspath.stream());
  }

  /** Folders are zipped. */
  private List<String> asJars(Stream<Path> entries) throws IOException {
    return PipelineResources.prepareFilesForStaging(
        entries.map(entry -> entry.toAbsolutePath().toString()).toList(),
        scratch.folder().toString());
  }
}
