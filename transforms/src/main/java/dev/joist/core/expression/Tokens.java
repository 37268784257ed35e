package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words, numbers, quoted texts and signs of an expression, and a position among them. */
final class Tokens {
  enum Sort {
    WORD,
    NUMBER,
    TEXT,
    QUOTED_NAME,
    SIGN,
    END
  }

  /** Its text has no quotes. */
  record Token(Sort sort, String text, Span span) {
    boolean is(String keywordOrSign) {
      return (sort == Sort.WORD || sort == Sort.SIGN) && text.equalsIgnoreCase(keywordOrSign);
    }

    String lowerCase() {
      return text.toLowerCase(Locale.ROOT);
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<space>\\s+|--.*)|(?<word>[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*)"
              + "|(?<number>(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)|(?<quote>['\"])"
              + "|<=|>=|<>|!=|==|\\|\\||::|//|[-+*/%=<>(),.:\\[\\]]");

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private int next;

  Tokens(String source) {
    this.source = source;
    Matcher matcher = TOKEN.matcher(source);
    for (int at = 0; at < source.length(); ) {
      if (!matcher.region(at, source.length()).lookingAt()) {
        throw new Span(source, at, at)
            .mistake(
                Slice.of(Character.toString(source.codePointAt(at))).quoted()
                    + " has no meaning here; put text in 'single' and odd names in \"double\" quotes");
      }
      if (matcher.group("quote") != null) {
        at = addQuoted(at);
        continue;
      }
      if (matcher.group("space") == null) {
        Sort sort =
            matcher.group("word") != null
                ? Sort.WORD
                : matcher.group("number") != null ? Sort.NUMBER : Sort.SIGN;
        tokens.add(new Token(sort, matcher.group(), new Span(source, at, matcher.end())));
      }
      at = matcher.end();
    }
    tokens.add(new Token(Sort.END, "", new Span(source, source.length(), source.length())));
  }

  private int addQuoted(int start) {
    String quote = source.substring(start, start + 1);
    int close = source.indexOf(quote, start + 1);
    while (close >= 0 && source.startsWith(quote, close + 1)) {
      close = source.indexOf(quote, close + 2);
    }
    if (close < 0) {
      throw new Span(source, start, start).mistake("this quote is never closed");
    }
    tokens.add(
        new Token(
            quote.equals("'") ? Sort.TEXT : Sort.QUOTED_NAME,
            source.substring(start + 1, close).replace(quote + quote, quote),
            new Span(source, start, close + 1)));
    return close + 1;
  }

  Token peek() {
    return tokens.get(next);
  }

  Token peekSecond() {
    return tokens.get(Math.min(next + 1, tokens.size() - 1));
  }

  Token take() {
    Token token = peek();
    next = Math.min(next + 1, tokens.size() - 1);
    return token;
  }

  boolean take(String keywordOrSign) {
    boolean found = peek().is(keywordOrSign);
    next += found ? 1 : 0;
    return found;
  }

  void expect(String keywordOrSign) {
    if (!take(keywordOrSign)) {
      throw expected("'" + keywordOrSign + "'");
    }
  }

  /** Takes a word or a quoted name. */
  String name() {
    if (peek().sort() != Sort.WORD && peek().sort() != Sort.QUOTED_NAME) {
      throw expected("a name");
    }
    return take().text();
  }

  /** From a token to the last that was taken. */
  Span since(Token first) {
    return new Span(source, first.span().start(), tokens.get(next - 1).span().end());
  }

  UsageException expected(String what) {
    Token found = peek();
    return found
        .span()
        .mistake(
            "expected "
                + what
                + ", but "
                + (found.sort() == Sort.END
                    ? "the expression ends"
                    : "found " + Slice.of(found.text()).quoted()));
  }
}
