package dev.joist.template;

import dev.joist.UsageException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a user gave for a parameter, as text.
 *
 * @param name the parameter; {@code for.2.delimiter} is the delimiter of input 2
 * @param place where it was given, for errors
 */
record Setting(String name, List<String> values, String place) {
  static final String SCOPE = "for";

  /** Joins the settings of one name, as when an option is repeated. */
  static List<Setting> merge(List<Setting> settings) {
    Map<String, Setting> merged = new LinkedHashMap<>();
    settings.forEach(setting -> merged.merge(setting.name, setting, Setting::and));
    return List.copyOf(merged.values());
  }

  private Setting and(Setting later) {
    return new Setting(
        name, Stream.concat(values.stream(), later.values.stream()).toList(), later.place);
  }

  Setting named(String other) {
    return new Setting(other, values, place);
  }

  Setting map(UnaryOperator<String> change) {
    return new Setting(name, values.stream().map(change).toList(), place);
  }

  UsageException wrong(String what) {
    return new UsageException(place + ": " + what);
  }
}
