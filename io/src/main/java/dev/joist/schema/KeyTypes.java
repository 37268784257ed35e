package dev.joist.schema;

import dev.joist.key.DateParser;
import dev.joist.key.KeyParser;
import dev.joist.key.ValueParser;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The words for key types, on the command line and in manifests. */
public final class KeyTypes {
  /** The types that users choose among, for messages. */
  static final String WORDS =
      "text, trimmed, int, number, number(1,234.5), number(1.234,5), double, date and date(PATTERN)";

  private KeyTypes() {}

  /** The type whose {@link KeyParser#word} this is. */
  public static Optional<KeyParser> parse(String word) {
    int open = word.indexOf('(');
    if (open < 0 || !word.endsWith(")")) {
      return Stream.concat(Stream.<KeyParser>of(ValueParser.values()), Stream.of(DateParser.iso()))
          .filter(type -> type.word().equalsIgnoreCase(word))
          .findFirst();
    }
    String argument = word.substring(open + 1, word.length() - 1);
    return switch (word.substring(0, open).toLowerCase(Locale.ROOT)) {
      case "date" -> Optional.of(DateParser.of(argument));
      case "number" ->
          Stream.<KeyParser>of(FormattedNumber.values())
              .filter(type -> type.word().equalsIgnoreCase(word))
              .findFirst();
      case "untyped" ->
          argument.matches("(?is)(date|number).*")
              ? parse(argument).map(UntypedAs::new)
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  /** Whether two values of this type are equal only if their text is. */
  public static boolean isExactText(KeyParser type) {
    return type == ValueParser.TEXT || type == ValueParser.UNTYPED || type instanceof UntypedAs;
  }
}
