package dev.joist.format.text;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where the columns of a fixed-width file are. */
record FixedLayout(List<Span> spans) implements Serializable {
  static final FixedLayout NONE = new FixedLayout(List.of());

  private static final String LINE = "line";
  private static final Pattern SPAN = Pattern.compile("(.*\\S)\\s*:\\s*(\\d{1,9})(?:-(\\d{1,9}))?");

  /** A column, by its first and last character, counted from 1. */
  record Span(String name, int first, int last) implements Serializable {}

  static FixedLayout parse(String text) {
    List<Span> spans = new ArrayList<>();
    Set<String> names = new HashSet<>(Set.of(LINE));
    for (String item : text.split(",", -1)) {
      Span span = parseSpan(item.strip());
      if (!names.add(span.name())) {
        throw new UsageException(
            mark("--layout: the name '") + span.name() + "' is taken; give that column another");
      }
      spans.add(span);
    }
    return new FixedLayout(List.copyOf(spans));
  }

  private static Span parseSpan(String item) {
    Matcher match = SPAN.matcher(item);
    if (match.matches()) {
      int first = Integer.parseInt(match.group(2));
      int last = match.group(3) == null ? first : Integer.parseInt(match.group(3));
      if (first >= 1 && last >= first) {
        return new Span(match.group(1), first, last);
      }
    }
    throw new UsageException(
        mark("--layout: %s is not NAME:FIRST-LAST, counted from 1, such as year:16-19")
            .formatted(Slice.of(item).quoted()));
  }

  List<String> columns() {
    return Stream.concat(spans.stream().map(Span::name), Stream.of(LINE)).toList();
  }
}
