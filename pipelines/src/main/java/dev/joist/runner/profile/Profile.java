package dev.joist.runner.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.joist.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * A runner's settings, as in {@code runner-configs/profiles}.
 *
 * @param beam Beam's pipeline options
 * @param flink Flink's own configuration
 */
public record Profile(Map<String, String> beam, Map<String, String> flink)
    implements Supplier<PipelineOptions> {
  private static final String FLINK = "flink.";

  /** One of the profiles that come with Joist. */
  public static Profile bundled(String name) throws IOException {
    try (InputStream in =
        requireNonNull(
            Profile.class.getResourceAsStream("/dev/joist/profiles/" + name + ".properties"),
            name)) {
      return parse(new String(in.readAllBytes(), UTF_8));
    }
  }

  /** A profile of the user's. */
  public static Profile read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new UsageException("--runner-config " + file + ": no such file");
    }
    try {
      return parse(Files.readString(file));
    } catch (CharacterCodingException | IllegalArgumentException e) {
      throw new UsageException(
          "--runner-config %s is not a properties file: it must be UTF-8, with each backslash doubled"
              .formatted(file),
          e);
    }
  }

  private static Profile parse(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return of(properties);
  }

  /** A profile of these settings, named as in a file. */
  public static Profile of(Map<?, ?> settings) {
    Profile profile = new Profile(new TreeMap<>(), new TreeMap<>());
    for (Map.Entry<?, ?> setting : settings.entrySet()) {
      String name = setting.getKey().toString();
      String value = setting.getValue().toString().strip();
      if (name.startsWith(FLINK)) {
        profile.flink.put(name.substring(FLINK.length()), value);
      } else {
        profile.beam.put(name, value);
      }
    }
    return profile;
  }

  /** Writes Flink's settings where Beam's {@code flinkConfDir} finds them. */
  public void writeFlinkConf(Path folder) throws IOException {
    Files.write(
        folder.resolve("flink-conf.yaml"),
        flink.entrySet().stream()
            .map(setting -> setting.getKey() + ": " + setting.getValue())
            .toList());
  }

  /** These settings, with those of another profile winning over them. */
  public Profile with(Profile other) {
    Profile merged = new Profile(new TreeMap<>(beam), new TreeMap<>(flink));
    merged.beam.putAll(other.beam);
    merged.flink.putAll(other.flink);
    return merged;
  }

  /** Refuses a setting that would have no effect, and says why. */
  public void refuse(String name, String reason) {
    if (beam.containsKey(name)) {
      throw new UsageException(
          "the runner option %s=%s cannot be used: %s".formatted(name, beam.get(name), reason));
    }
  }

  /** Refuses one value of a setting. */
  public void refuse(String name, String value, String reason) {
    if (value.equalsIgnoreCase(beam.get(name))) {
      refuse(name, reason);
    }
  }

  /** The names of the settings that are this interface's own, and not common to all runners. */
  public List<String> declaredBy(Class<? extends PipelineOptions> options) {
    Set<String> setters =
        Stream.of(options.getDeclaredMethods())
            .map(method -> method.getName().toLowerCase(Locale.ROOT))
            .collect(toSet());
    return beam.keySet().stream()
        .filter(name -> setters.contains("set" + name.toLowerCase(Locale.ROOT)))
        .toList();
  }

  /** The names of Flink's own settings, as in a file. */
  public List<String> flinkNames() {
    return flink.keySet().stream().map(name -> FLINK + name).toList();
  }

  /** New options for a job. An empty profile spares Beam the look at every runner's options. */
  @Override
  public PipelineOptions get() {
    return isEmpty() ? OptionRegistry.plainOptions() : options();
  }

  /** The options, where any on the classpath may be among them. */
  public PipelineOptions options() {
    OptionRegistry.requireAll();
    return parseOptions();
  }

  /** The options, where all are known to be of one kind. */
  public PipelineOptions options(Class<? extends PipelineOptions> kind) {
    OptionRegistry.require(kind);
    return parseOptions();
  }

  private PipelineOptions parseOptions() {
    String[] arguments =
        beam.entrySet().stream()
            .map(option -> "--" + option.getKey() + "=" + option.getValue())
            .toArray(String[]::new);
    try {
      return PipelineOptionsFactory.fromArgs(arguments).create();
    } catch (IllegalArgumentException e) {
      throw new UsageException("the runner's options are wrong: " + e.getMessage(), e);
    }
  }

  public boolean isEmpty() {
    return beam.isEmpty() && flink.isEmpty();
  }
}
