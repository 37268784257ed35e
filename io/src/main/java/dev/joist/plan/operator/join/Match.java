package dev.joist.plan.operator.join;

import static dev.joist.Wording.mark;
import static java.util.stream.Collectors.joining;

import dev.joist.UsageException;
import dev.joist.core.key.KeyParser;
import dev.joist.core.text.CommaLists;
import dev.joist.schema.KeyColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pair of columns of {@code --on}: {@code left[=right][:type]}. */
public record Match(String left, String right, @Nullable KeyParser type) {
  public static List<Match> parseList(String text) {
    return CommaLists.split(text, ',').stream().map(Match::parse).toList();
  }

  private static Match parse(String text) {
    List<KeyColumn> sides = CommaLists.split(text, '=').stream().map(KeyColumn::parse).toList();
    KeyColumn left = sides.get(0);
    KeyColumn right = sides.get(sides.size() - 1);
    if (sides.size() > 2) {
      throw new UsageException(
          mark("--on '")
              + text
              + mark("' is not column or left=right; give one --on for each further input"));
    }
    if (left.type() != null
        && right.type() != null
        && !left.type().word().equals(right.type().word())) {
      throw new UsageException(
          mark("--on '") + text + "' gives two types, but both sides must have the same");
    }
    return new Match(
        left.column(), right.column(), right.type() != null ? right.type() : left.type());
  }

  /** A key as the user would write it. */
  static String describe(List<Match> key) {
    return key.stream()
        .map(match -> match.type == null ? match.columns() : match.withType(match.type.word()))
        .collect(joining(","));
  }

  private String columns() {
    return left.equals(right) ? left : left + "=" + right;
  }

  /** The match as the user would write it with another type. */
  String withType(String word) {
    return columns() + ":" + word;
  }
}
