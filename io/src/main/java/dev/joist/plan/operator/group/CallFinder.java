package dev.joist.plan.operator.group;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.text.CommaLists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the {@link Call}s in an item, so that all else can be left to {@link Expression}. Their
 * arguments need not be SQL: {@code max(day:date(d/M/yyyy))}, {@code sum(Unit Price)} and {@code
 * session(time, 30m)} are not.
 */
final class CallFinder {
  /** A quote after a letter or digit, as in {@code size 5"}, is part of a name. */
  private static final Pattern QUOTED =
      Pattern.compile("(?<![\\p{L}\\p{N}])\"[^\"]*\"|(?<!\\w)'[^']*'");

  private static final Pattern WORD = Pattern.compile("(?U)(?<![\\w.])(\\w+)(\\s*\\()?");
  private static final Pattern AFTER_BARE_NAME =
      Pattern.compile("(?i)\\s*(\\z|(filter|over)\\s*\\()");
  private static final Pattern DISTINCT = Pattern.compile("(?i)distinct(?=[\\s(\"])");
  private static final Pattern FILTER = Pattern.compile("(?i)\\s*filter\\s*\\((\\s*where\\b)?");
  private static final Pattern OVER = Pattern.compile("(?i)\\s*over\\s*\\(");

  private final String text;
  private final String masked;
  private final Group.Kind kind;
  private final List<String> around = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private int at;

  CallFinder(String text, Group.Kind kind) {
    this.text = text;
    this.masked = mask(text);
    this.kind = kind;
    int done = 0;
    for (Matcher word = WORD.matcher(masked); word.find(at); ) {
      at = word.end();
      Optional<Item.Function> function =
          Stream.of(Item.Function.values())
              .filter(each -> each.word().equalsIgnoreCase(word.group(1)))
              .findFirst();
      boolean hasBrackets = word.group(2) != null;
      if (function.isPresent() && (hasBrackets || standsAlone(word.start()))) {
        around.add(text.substring(done, word.start()));
        calls.add(call(word.start(), function.get(), hasBrackets ? inside() : ""));
        done = at;
      }
    }
    around.add(text.substring(done));
  }

  List<Call> calls() {
    return List.copyOf(calls);
  }

  /** The text before, between and after the calls. */
  List<String> around() {
    return List.copyOf(around);
  }

  /** Splits at the commas outside brackets and quotes. */
  static List<String> split(String list) {
    List<String> items = new ArrayList<>();
    int start = 0;
    for (String piece : CommaLists.split(mask(list).replace('[', '(').replace(']', ')'), ',')) {
      items.add(list.substring(start, start + piece.length()));
      start += piece.length() + 1;
    }
    return items;
  }

  /** A text of the same length, in which nothing that was in quotes can be mistaken for syntax. */
  private static String mask(String text) {
    return QUOTED.matcher(text).replaceAll(quoted -> "#".repeat(quoted.group().length()));
  }

  /** In an expression, a name without brackets is a column. */
  private boolean standsAlone(int start) {
    Matcher next = AFTER_BARE_NAME.matcher(masked).region(at, masked.length());
    return next.lookingAt() && (next.group(2) != null || masked.substring(0, start).isBlank());
  }

  private boolean take(Pattern pattern) {
    Matcher next = pattern.matcher(masked).region(at, masked.length());
    boolean found = next.lookingAt();
    at = found ? next.end() : at;
    return found;
  }

  /** Takes all up to the bracket that closes the one just taken. */
  private String inside() {
    int start = at;
    for (int depth = 1; depth > 0; at++) {
      if (at == masked.length()) {
        throw new UsageException(
            "%s: a bracket in '%s' is never closed".formatted(kind.option(), text.strip()));
      }
      depth += masked.charAt(at) == '(' ? 1 : masked.charAt(at) == ')' ? -1 : 0;
    }
    return text.substring(start, at - 1).strip();
  }

  private Call call(int start, Item.Function named, String inside) {
    String filter = take(FILTER) ? inside() : null;
    String over = take(OVER) ? inside() : null;
    String written = text.substring(start, at);
    Matcher distinct = DISTINCT.matcher(inside);
    boolean isDistinct = distinct.lookingAt();
    String list = isDistinct ? inside.substring(distinct.end()) : inside.equals("*") ? "" : inside;
    List<String> arguments =
        list.isEmpty() ? List.of() : split(list).stream().map(String::strip).toList();
    Item.Function function = isDistinct ? Item.Function.COUNT_DISTINCT : named;
    if ((isDistinct && named != Item.Function.COUNT)
        || !kind.has(function)
        || !function.takes(arguments.size())
        || arguments.stream().anyMatch(argument -> argument.matches("(?is)|.*:\\s*desc"))) {
      throw kind.refusal(written);
    }
    if (over != null && kind == Group.Kind.AGGREGATES) {
      throw new UsageException(
          mark("--agg: '%s' has a frame, so it belongs in --window").formatted(written));
    }
    if (!function.isAggregate() && (filter != null || (over != null && !over.isEmpty()))) {
      throw new UsageException(
          mark("--window: in '%s', only count, sum, avg, min and max take a filter or a frame; the rows are the group's, in its --order")
              .formatted(written));
    }
    return new Call(
        written,
        function,
        arguments,
        filter,
        over == null ? FrameClause.RUNNING : FrameClause.parse(over));
  }
}
