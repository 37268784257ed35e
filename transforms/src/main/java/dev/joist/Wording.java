package dev.joist;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a message names an {@link OptionName option}: as its reader would set it.
 *
 * <p>A message is written once, with flags, and its literal goes through {@link #mark} before any
 * of the user's text is put in. Only marked flags are ever reworded, so a value or a file name that
 * looks like one stays as it is:
 *
 * <pre>{@code
 * new BadDataException(mark("%s has a title; say --skip-lines %d").formatted(file, lines))
 * }</pre>
 */
public enum Wording {
  /** {@code ReadOptions.withSkipLines(2)}. */
  JAVA,
  /** {@code --skip-lines 2}. */
  COMMAND_LINE,
  /** {@code skip-lines: 2}. */
  JOB_FILE,
  /** {@code skip_lines: 2}. */
  SCHEMA_TRANSFORM;

  /** Half of a surrogate pair, which no text that was decoded from bytes can hold. */
  private static final char MARK = Character.MIN_HIGH_SURROGATE;

  private static final Map<String, OptionName> BY_FLAG =
      Stream.of(OptionName.values()).collect(Collectors.toMap(OptionName::flag, option -> option));

  private static final String ANY_FLAG =
      BY_FLAG.keySet().stream()
          .sorted(Comparator.comparingInt(String::length).reversed())
          .collect(Collectors.joining("|", "(", ")(?![\\w-])"));

  private static final Pattern UNMARKED = Pattern.compile("(?=[-j])(?<![\\w-])" + ANY_FLAG);
  private static final Pattern MARKED = Pattern.compile(MARK + ANY_FLAG);

  /** Marks the flags in a text that is all Joist's own. */
  public static String mark(String literal) {
    return UNMARKED.matcher(literal).replaceAll(MARK + "$1");
  }

  /** The options that a text marks, in its order. */
  static List<OptionName> optionsIn(String text) {
    return MARKED.matcher(text).results().map(flag -> optionOf(flag.group(1))).distinct().toList();
  }

  private static OptionName optionOf(String flag) {
    return requireNonNull(BY_FLAG.get(flag));
  }

  /** A text with its marked options in these words. */
  public String render(String text) {
    if (text.indexOf(MARK) < 0) {
      return text;
    }
    StringBuilder out = new StringBuilder();
    Matcher flag = MARKED.matcher(text);
    int done = 0;
    while (flag.find(done)) {
      out.append(text, done, flag.start());
      done = flag.end();
      OptionName option = optionOf(flag.group(1));
      Pattern pattern = option.valuePattern();
      Matcher value = pattern == null ? null : pattern.matcher(text).region(done, text.length());
      if (value != null && value.lookingAt() && !MARKED.matcher(value.group()).find()) {
        out.append(name(option, value.group(1)));
        done = value.end();
      } else {
        out.append(name(option, null));
      }
    }
    return out.append(text, done, text.length()).toString();
  }

  private String name(OptionName option, @Nullable String value) {
    return switch (this) {
      case JAVA -> option.call(value);
      case COMMAND_LINE -> value == null ? option.flag() : option.flag() + " " + value;
      case JOB_FILE -> parameter(option, value, '-');
      case SCHEMA_TRANSFORM -> parameter(option, value, '_');
    };
  }

  private static String parameter(OptionName option, @Nullable String value, char hyphen) {
    if (option == OptionName.HADOOP_SETTING) {
      return option.method();
    }
    if (option.flag().startsWith("joist ")) {
      return option.flag();
    }
    String name =
        option == OptionName.OUTPUT ? "output" : option.flag().substring(2).replace('-', hyphen);
    String given = option.isSwitch() ? "true" : value;
    return "`" + (given == null ? name : name + ": " + given) + "`";
  }
}
