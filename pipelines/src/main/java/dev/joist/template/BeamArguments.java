package dev.joist.template;

import dev.joist.UsageException;
import dev.joist.options.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns options in Beam's style, {@code --name=value}, into a command line. */
public final class BeamArguments {
  private static final Pattern OPTION = Pattern.compile("(?s)--([^=]+)(?:=(.*))?");
  private static final Pattern JSON = Pattern.compile("[\\[{]\\s*\"");

  private static final Pattern UNNEST = Pattern.compile("(|" + Setting.SCOPE + "\\.\\d+\\.)unnest");

  /** A comma that is not within the braces of a glob. */
  private static final Pattern COMMA = Pattern.compile(",(?![^{]*})");

  private BeamArguments() {}

  /** Options that the template does not declare are Beam's own, and go to the runner. */
  public static List<String> translate(Template template, List<String> options) {
    List<Setting> settings = new ArrayList<>();
    for (String option : options) {
      Matcher parts = OPTION.matcher(option);
      if (!parts.matches()) {
        throw new UsageException("options have the form --name=value, unlike '" + option + "'");
      }
      String name = parts.group(1);
      String value = Objects.requireNonNullElse(parts.group(2), "true");
      boolean beams = isBeams(template, name, value);
      // Joist and the runner may both have a use for tempLocation.
      if (beams || name.equals("tempLocation")) {
        settings.add(new Setting("runner-option", List.of(name + "=" + value), "--" + name));
      }
      if (!beams) {
        settings(template, name, value).stream()
            .map(BeamArguments::asAddition)
            .forEach(settings::add);
      }
    }
    return template.arguments(Setting.merge(settings), List.of(), template.mainClass());
  }

  /** Repeated options are merged, so an unnest keeps its place only as one of the additions. */
  private static Setting asAddition(Setting setting) {
    Matcher unnest = UNNEST.matcher(setting.name());
    return unnest.matches()
        ? setting.named(unnest.group(1) + "add").map(Input::unnesting)
        : setting;
  }

  /** Both have a runner option: {@code flink} is Joist's word, and {@code FlinkRunner} Beam's. */
  private static boolean isBeams(Template template, String name, String value) {
    return name.equals("runner")
        ? template.parameter(name).filter(runner -> runner.type().accepts(value)).isEmpty()
        : !template.takes(name);
  }

  private static List<Setting> settings(Template template, String name, String value) {
    Optional<Parameter> several =
        template.parameter(name).filter(found -> found.isRepeatable() || found.isScope());
    String usual = several.map(Parameter::name).orElse(name);
    if (several.isPresent() && JSON.matcher(value).lookingAt()) {
      return YamlValue.parse(value, "--" + name).settings(usual);
    }
    List<String> values =
        several.filter(Parameter::isPositional).isPresent()
            ? List.of(COMMA.split(value, -1))
            : List.of(value);
    return List.of(new Setting(usual, values, "--" + name));
  }
}
