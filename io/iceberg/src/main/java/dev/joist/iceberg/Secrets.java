package dev.joist.iceberg;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values among catalogs' settings that no message may show. */
final class Secrets {
  private static final Pattern SECRET_SETTING =
      Pattern.compile("(?i).*(token|credential|secret|password|key|\\.header\\..*)");

  /** The parts of an address that may hold a password: before its host, and after its path. */
  private static final Pattern IN_ADDRESS =
      Pattern.compile(
          "(?<=://)[^/@\\s]+(?=@)|(?<=[?&;])(?i:[\\w.-]*(?:pass|pwd|token|secret|key)[\\w.-]*)=[^&;\\s]+");

  private static final String HIDDEN = "***";
  private static final int MAX_CAUSES = 8;

  private final List<String> values;

  Secrets(Map<String, String> settings) {
    // A credential is ID:SECRET, and a header may be "Bearer TOKEN". Either part may be quoted.
    values =
        settings.entrySet().stream()
            .filter(setting -> SECRET_SETTING.matcher(setting.getKey()).matches())
            .map(Map.Entry::getValue)
            .flatMap(value -> Stream.of(value, value.replaceFirst("^[^: ]*[: ]", "")))
            .filter(value -> !value.isBlank())
            .sorted(Comparator.comparing(String::length).reversed())
            .toList();
  }

  /** What a failure and its causes say. */
  String describe(Throwable failure) {
    List<String> said = new ArrayList<>();
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      String words =
          cause.getMessage() == null || cause instanceof LinkageError
              ? cause.toString()
              : cause.getMessage();
      if (said.stream().noneMatch(earlier -> earlier.contains(words))) {
        said.add(words);
      }
    }
    String text = String.join(": ", said);
    for (String value : values) {
      text = text.replace(value, HIDDEN);
    }
    return IN_ADDRESS.matcher(text).replaceAll(HIDDEN).replaceAll("\\s+", " ");
  }
}
