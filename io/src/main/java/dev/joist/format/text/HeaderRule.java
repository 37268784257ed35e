package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A first row is never taken for a header by accident. */
final class HeaderRule {
  /** A name such as {@code 2B}, which a wide header may have a few of. */
  private static final Pattern CODE = Pattern.compile("[0-9]{1,2}[A-Za-z]+");

  private static final Pattern NUMBER_FIRST = Pattern.compile("(?s)[-+.]?[0-9].*");

  private HeaderRule() {}

  /** The complaint about a file whose first row could as well be data. */
  static Optional<String> doubt(TextFile file, Schema schema, TextOptions options) {
    boolean open =
        file.format().isDelimited()
            && options.header() == TextOptions.Header.UNSTATED
            && options.columns().isEmpty();
    return open && !isEvident(file, schema, options.wantedColumns())
        ? Optional.of(
            schema.name()
                + mark(
                    ": nothing in the call shows whether its first row is a header; say --header, --no-header or --columns"))
        : Optional.empty();
  }

  /** Whether a first row that is in doubt has a number, and nothing above it makes it a header. */
  static boolean looksLikeData(TextFile file, TextOptions options) {
    return file.head().top().lines() == requireNonNullElse(options.given().skipLines(), 0)
        && !file.head().leniency().contains(RowMender.Leniency.LAST_DELIMITER)
        && file.columns().stream().anyMatch(SampleRow::isNumeric);
  }

  private static boolean isEvident(TextFile file, Schema schema, Set<String> references) {
    if (references.isEmpty()) {
      return looksNamed(file);
    }
    Set<String> words = file.columns().stream().map(Schema::normal).collect(toSet());
    return references.stream()
        .anyMatch(name -> !schema.isPosition(name) && words.contains(Schema.normal(name)));
  }

  /** A file that is named as a table is, and whose first row is distinct words with no number. */
  private static boolean looksNamed(TextFile file) {
    String name = file.path().getName();
    List<String> words = file.columns().stream().filter(column -> !column.isEmpty()).toList();
    return Formats.ofInputName(name)
            .filter(format -> format.has(Format.Trait.DELIMITED))
            .isPresent()
        && !name.startsWith("part-")
        && Set.copyOf(words).size() == words.size()
        && words.stream()
            .noneMatch(
                word -> NUMBER_FIRST.matcher(word).matches() && !CODE.matcher(word).matches())
        && 5 * words.stream().filter(CODE.asMatchPredicate()).count() <= words.size();
  }
}
