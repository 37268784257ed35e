package dev.joist.template;

import dev.joist.cli.options.ExpressionOptions;
import dev.joist.cli.options.ReadingOptions;
import dev.joist.cli.options.Topics;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** An option or a positional argument of a command, under the name that templates give it. */
public final class Parameter {
  /** What {@code -D} is called. */
  static final String HADOOP = "hadoop";

  private final ArgSpec declared;

  Parameter(ArgSpec declared) {
    this.declared = declared;
  }

  /** The option without its dashes, as {@code input-format}. */
  public String name() {
    if (!(declared instanceof OptionSpec option)) {
      return declared.paramLabel().toLowerCase(Locale.ROOT);
    }
    return option.longestName().equals("-D") ? HADOOP : option.longestName().substring(2);
  }

  /** The name as Beam spells its options: {@code inputFormat}. */
  String beamName() {
    return Pattern.compile("-(.)")
        .matcher(name())
        .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
  }

  boolean isCalled(String name) {
    return name.equals(name()) || name.equals(beamName());
  }

  public String description() {
    return isScope()
        ? "Reading options for single inputs, under their numbers: {\"2\": {\"delimiter\": \";\"}}."
        : String.join(" ", declared.description());
  }

  /** Its type, and how often it is given. */
  public String signature() {
    String type = isScope() ? "mapping" : (isRepeatable() ? "list of " : "") + type().name();
    return isRequired() ? type + ", required" : type;
  }

  ValueType type() {
    return ValueType.of(declared);
  }

  boolean isRequired() {
    return declared.required();
  }

  boolean isRepeatable() {
    return declared.isMultiValue();
  }

  boolean isPositional() {
    return declared.isPositional();
  }

  boolean isScope() {
    return name().equals(Setting.SCOPE);
  }

  boolean isPerInput() {
    return (ReadingOptions.declares(declared) || ExpressionOptions.declares(declared))
        && !isScope();
  }

  boolean computes() {
    return ExpressionOptions.computes(declared);
  }

  /** The arguments that give it the values of a setting, which are checked first. */
  List<String> arguments(Setting setting) {
    if (setting.values().size() != 1 && !isRepeatable()) {
      throw setting.wrong(name() + " takes one value, not " + setting.values().size());
    }
    if (isPositional() && setting.values().size() < declared.arity().min()) {
      throw setting.wrong(name() + " takes a list of at least " + declared.arity().min());
    }
    for (String value : setting.values()) {
      if (!type().accepts(value)) {
        throw setting.wrong("%s takes %s, not '%s'".formatted(name(), type().name(), value));
      }
    }
    String prefix = declared instanceof OptionSpec option ? option.longestName() + "=" : "";
    return setting.values().stream().map(value -> prefix + value).toList();
  }

  /** Whether it is about a job's output or its run, rather than about the rows. */
  boolean isOfJob() {
    return switch (name()) {
      case "partitions", "exit-code" -> true;
      case "select", "quiet", "verbose" -> false;
      default -> declared instanceof OptionSpec option && option.order() >= Topics.OUTPUT;
    };
  }
}
