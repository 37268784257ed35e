package dev.joist.template;

import dev.joist.UsageException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values that {@code ${name}} stands for in a job file. */
final class Variables {
  private static final Pattern USE = Pattern.compile("\\$(\\$?)\\{([^}]*)}");

  private final Map<String, String> values = new LinkedHashMap<>();

  /** {@code ${here}} is the folder of the job file. */
  Variables(String here) {
    values.put("here", here);
  }

  /** Adds a variable. Its default may use those before it; what --set gives is taken as it is. */
  void declare(String name, YamlValue fallback, Optional<Setting> given) {
    if (given.isPresent()) {
      if (given.get().values().size() > 1) {
        throw given.get().wrong(name + " is given twice");
      }
      values.put(name, given.get().values().get(0));
    } else if (fallback.isBlank()) {
      throw fallback.wrong("%s has no default; give it as --set %1$s=VALUE".formatted(name));
    } else {
      values.put(name, expand(fallback.text(), fallback.place()));
    }
  }

  Setting expand(Setting setting) {
    return setting.map(text -> expand(text, setting.place()));
  }

  private String expand(String text, String place) {
    return USE.matcher(text)
        .replaceAll(
            use -> {
              String value =
                  use.group(1).isEmpty() ? values.get(use.group(2)) : use.group().substring(1);
              if (value == null) {
                throw new UsageException(
                    "%s: %s is not among the variables (%s); the text itself is written $%2$s"
                        .formatted(place, use.group(), String.join(", ", values.keySet())));
              }
              return Matcher.quoteReplacement(value);
            });
  }
}
