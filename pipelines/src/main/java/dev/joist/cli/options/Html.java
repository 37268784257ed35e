package dev.joist.cli.options;

import java.util.stream.Stream;

/** Builds a page from markup of Joist's own and text of anyone's, which stays text. */
final class Html {
  private final StringBuilder out = new StringBuilder();

  /** Appends a line of markup, with each {@code %s} replaced by a value as text. */
  Html add(String markup, Object... values) {
    out.append(markup.formatted(Stream.of(values).map(Html::escape).toArray())).append('\n');
    return this;
  }

  private static String escape(Object value) {
    return value
        .toString()
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;")
        .replaceAll("[\\p{Cc}\\p{Cs}]", " ");
  }

  @Override
  public String toString() {
    return out.toString();
  }
}
