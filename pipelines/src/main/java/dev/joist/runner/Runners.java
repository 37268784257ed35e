package dev.joist.runner;

import dev.joist.UsageException;
import dev.joist.engine.Runner;
import dev.joist.runner.direct.Direct;
import dev.joist.runner.flink.EmbeddedFlink;
import dev.joist.runner.flink.FlinkCluster;
import dev.joist.runner.flink.FlinkHost;
import dev.joist.runner.flinktwo.Flink2;
import dev.joist.runner.jars.Platform;
import dev.joist.runner.jars.WorkerJars;
import dev.joist.runner.local.Local;
import dev.joist.runner.portable.OtherRunner;
import dev.joist.runner.profile.Profile;
import dev.joist.runner.spark.Spark;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the runner that a call asks for, and refuses settings that this runner would ignore. */
public final class Runners {
  private static final String LOCAL = "LocalRunner";
  private static final String DIRECT = "DirectRunner";
  private static final String FLINK = "FlinkRunner";
  private static final Set<String> LOCAL_MASTERS = Set.of("[local]", "[auto]", "[collection]");

  /** The runners that can be asked for by name. */
  public enum Choice {
    AUTO,
    DIRECT,
    FLINK
  }

  private Runners() {}

  /** A profile of the user's may name the runner, and its settings win over Joist's own. */
  public static Runner choose(Choice choice, Profile overrides, WorkerJars jars)
      throws IOException {
    overrides.refuse(
        "blockOnRun", "false", "Joist must wait for the job to know that it has succeeded");
    overrides.refuse("streaming", "true", "Joist's jobs are batch jobs");
    String runner = named(choice, overrides);
    Host host = Host.current();
    if (host == Host.SPARK) {
      if (runner != null && !runner.equals(Spark.NAME)) {
        throw both("Spark", runner);
      }
      refuseOthersSettings(Spark.NAME, overrides);
      overrides.refuse("flinkMaster", "the job jar runs on the cluster that Spark submits it to");
      return Spark.submitted(overrides, jars);
    }
    boolean hosted = host == Host.FLINK;
    boolean remote =
        !LOCAL_MASTERS.contains(overrides.beam().getOrDefault(FlinkCluster.MASTER, "[local]"));
    if (hosted && remote) {
      throw new UsageException(
          "the job jar runs on the cluster that Flink submits it to; leave out --flink-master");
    }
    if (runner != null
        && !runner.equals(FLINK)
        && (hosted || (remote && (runner.equals(DIRECT) || runner.equals(LOCAL))))) {
      throw both("a Flink cluster", runner);
    }
    if (hosted) {
      (Flink2.isHere() ? Platform.FLINK_2 : Platform.FLINK_1).checkJobJar();
      return FlinkHost.current(Host.flink()).cluster(overrides, jars);
    }
    if (runner == null) {
      runner = implied(overrides);
    }
    if (runner == null) {
      runner = LOCAL;
    } else {
      refuseOthersSettings(runner, overrides);
    }
    return switch (runner) {
      case LOCAL -> new Local(overrides);
      case DIRECT -> new Direct(overrides);
      case FLINK ->
          remote
              ? FlinkCluster.connect(overrides, jars)
              : new EmbeddedFlink(overrides, jars.scratch());
      default -> new OtherRunner(overrides, jars);
    };
  }

  /** Beam's name for the runner that the call or its profile names. */
  private static @Nullable String named(Choice choice, Profile overrides) {
    String asked =
        switch (choice) {
          case AUTO -> null;
          case DIRECT -> DIRECT;
          case FLINK -> FLINK;
        };
    String stated = overrides.beam().get("runner");
    if (stated == null) {
      return asked;
    }
    // Beam also takes a runner's full name, and its short one in any case.
    String word =
        stated.replaceFirst("^(org\\.apache\\.beam\\.runners|dev\\.joist\\.runner)\\.\\w+\\.", "");
    String runner =
        Stream.of(LOCAL, DIRECT, FLINK)
            .filter(name -> name.equalsIgnoreCase(word) || name.equalsIgnoreCase(word + "Runner"))
            .findFirst()
            .orElse(stated);
    // A class of the user's may be a wrapper of the runner that was asked for.
    boolean isBeams = !word.contains(".");
    if (asked != null && isBeams && !asked.equals(runner)) {
      throw both("--runner " + choice.name().toLowerCase(Locale.ROOT), "runner=" + stated);
    }
    return runner;
  }

  /** A setting that only one runner knows takes effect by choosing that runner. */
  private static @Nullable String implied(Profile overrides) {
    if (overrides.isEmpty()) {
      return null;
    }
    if (!EmbeddedFlink.ownSettings(overrides).isEmpty()) {
      return FLINK;
    }
    return Direct.ownSettings(overrides).isEmpty() ? null : DIRECT;
  }

  private static void refuseOthersSettings(String runner, Profile overrides) {
    if (overrides.isEmpty()) {
      return;
    }
    // A job server passes Beam's options for Flink on, and a runner of the user's may wrap another.
    List<String> foreign =
        switch (runner) {
          case LOCAL ->
              Stream.concat(
                      EmbeddedFlink.ownSettings(overrides).stream(),
                      Direct.ownSettings(overrides).stream())
                  .toList();
          case DIRECT -> EmbeddedFlink.ownSettings(overrides);
          case FLINK -> Direct.ownSettings(overrides);
          default -> overrides.flinkNames();
        };
    if (!foreign.isEmpty()) {
      throw new UsageException(
          "the runner option %s would be ignored by %s; leave it out"
              .formatted(foreign.get(0), runner));
    }
  }

  private static UsageException both(String one, String other) {
    return new UsageException(
        "the call asks for both %s and %s; leave one out".formatted(one, other));
  }
}
