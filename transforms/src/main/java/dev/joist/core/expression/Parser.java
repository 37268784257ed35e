package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.expression.Syntax.Call;
import dev.joist.core.expression.Syntax.Literal;
import dev.joist.core.expression.Tokens.Sort;
import dev.joist.core.expression.Tokens.Token;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses by precedence, in one pass that never goes back. Operators become calls. */
final class Parser {
  /** How tightly operators bind, the loosest first. */
  private enum Level {
    NONE,
    OR,
    AND,
    NOT,
    IS,
    COMPARE,
    MATCH,
    CONCAT,
    ADD,
    MULTIPLY,
    ZONE,
    SIGN,
    /** Casts, subscripts and members. */
    SUFFIX
  }

  private static final Set<String> NEVER_NAMES = Set.of("and", "or", "when", "then", "else");

  private final Tokens tokens;
  private int depth;

  Parser(String text) {
    if (text.length() > Expression.MAX_LENGTH) {
      throw new UsageException(
          "An expression may have "
              + Expression.MAX_LENGTH
              + " characters, not "
              + text.length()
              + "; for a long list of values, use a join");
    }
    tokens = new Tokens(text);
  }

  /** Reads {@code NAME =}. */
  String assignedName() {
    if (!tokens.peekSecond().is("=") || tokens.peek().text().isEmpty()) {
      throw tokens.expected("NAME = EXPR");
    }
    String name = tokens.name();
    tokens.take();
    return name;
  }

  /** Reads all that is left. */
  Syntax rest() {
    Syntax root = expression();
    if (tokens.peek().sort() != Sort.END) {
      throw tokens.expected("an operator");
    }
    checkDepth(root, 1);
    return root;
  }

  /** A chain such as {@code a + b + c} is read in a loop, but makes a deep tree too. */
  private static void checkDepth(Syntax part, int level) {
    if (level > Expression.MAX_DEPTH) {
      throw tooDeep(part.span());
    }
    part.arguments().forEach(argument -> checkDepth(argument, level + 1));
  }

  private static UsageException tooDeep(Syntax.Span span) {
    return span.mistake(
        "it is nested more than " + Expression.MAX_DEPTH + " deep; compute a part as a column");
  }

  private Syntax expression() {
    return tighterThan(Level.NONE);
  }

  private Syntax tighterThan(Level floor) {
    Token first = tokens.peek();
    if (++depth > Expression.MAX_DEPTH) {
      throw tooDeep(first.span());
    }
    Syntax left = operand();
    Level previous = Level.NONE;
    for (Level level = nextLevel(); level.compareTo(floor) > 0; level = nextLevel()) {
      if (level == Level.COMPARE && previous == level) {
        throw tokens.peek().span().mistake("comparisons do not chain; join them with AND");
      }
      left = operation(first, left, level);
      previous = level;
    }
    depth--;
    return left;
  }

  private Level nextLevel() {
    Token token = tokens.peek();
    return switch (token.sort() == Sort.WORD || token.sort() == Sort.SIGN
        ? token.lowerCase()
        : "") {
      case "or" -> Level.OR;
      case "and" -> Level.AND;
      case "is" -> Level.IS;
      case "=", "==", "!=", "<>", "<", "<=", ">", ">=" -> Level.COMPARE;
      case "not", "in", "between", "like", "ilike" -> Level.MATCH;
      case "||" -> Level.CONCAT;
      case "+", "-" -> Level.ADD;
      case "*", "/", "//", "%" -> Level.MULTIPLY;
      case "at" -> tokens.peekSecond().is("time") ? Level.ZONE : Level.NONE;
      case "::", "[", "." -> Level.SUFFIX;
      default -> Level.NONE;
    };
  }

  private Syntax operation(Token first, Syntax left, Level level) {
    if (level == Level.MATCH) {
      return tokens.take("not") ? call("not", first, match(first, left)) : match(first, left);
    }
    String operator = tokens.take().lowerCase();
    return switch (level) {
      case OR, AND -> {
        List<Syntax> all = new ArrayList<>(List.of(left));
        do {
          all.add(tighterThan(level));
        } while (tokens.take(operator));
        yield call(operator, first, all);
      }
      case IS -> tokens.take("not") ? call("not", first, test(first, left)) : test(first, left);
      case ZONE -> {
        tokens.expect("time");
        tokens.expect("zone");
        yield call("at time zone", first, left, tighterThan(level));
      }
      case SUFFIX -> suffix(operator, first, left);
      case ADD -> sum(operator, first, left, tighterThan(level));
      default ->
          call(
              operator.equals("==") ? "=" : operator.equals("<>") ? "!=" : operator,
              first,
              left,
              tighterThan(level));
    };
  }

  private Syntax suffix(String sign, Token first, Syntax left) {
    if (sign.equals("::")) {
      return new Syntax.Cast(left, type(), Casts.Misfit.FAILS, tokens.since(first));
    }
    Token after = tokens.peek();
    if (sign.equals(".")) {
      return call("[]", first, left, text(tokens.name(), after));
    }
    Syntax subscript = expression();
    tokens.expect("]");
    return call("[]", first, left, subscript);
  }

  /** An interval is no value of its own: adding one is a call of date_add. */
  private Syntax sum(String sign, Token first, Syntax left, Syntax right) {
    if (right instanceof Call interval && interval.name().equals("interval")) {
      Syntax amount = interval.arguments().get(1);
      return call(
          "date_add",
          first,
          interval.arguments().get(0),
          sign.equals("-") ? call("-", first, amount) : amount,
          left);
    }
    boolean swapped =
        sign.equals("+") && left instanceof Call interval && interval.name().equals("interval");
    return swapped ? sum(sign, first, right, left) : call(sign, first, left, right);
  }

  private Syntax match(Token first, Syntax left) {
    List<Syntax> all = new ArrayList<>(List.of(left));
    String operator = tokens.peek().lowerCase();
    if (tokens.take("in")) {
      tokens.expect("(");
      do {
        all.add(expression());
      } while (tokens.take(","));
      tokens.expect(")");
    } else if (tokens.take("between")) {
      all.add(tighterThan(Level.MATCH));
      tokens.expect("and");
      all.add(tighterThan(Level.MATCH));
    } else if (tokens.take("like") || tokens.take("ilike")) {
      all.add(tighterThan(Level.MATCH));
      if (tokens.take("escape")) {
        all.add(tighterThan(Level.MATCH));
      }
    } else {
      throw tokens.expected("IN, BETWEEN or LIKE");
    }
    return call(operator, first, all);
  }

  private Syntax test(Token first, Syntax left) {
    if (tokens.take("distinct")) {
      tokens.expect("from");
      return call("is distinct from", first, left, tighterThan(Level.IS));
    }
    if (tokens.peek().is("null") || tokens.peek().is("true") || tokens.peek().is("false")) {
      return call("is " + tokens.take().lowerCase(), first, left);
    }
    throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
  }

  private Syntax operand() {
    Token first = tokens.peek();
    if (tokens.take("(")) {
      Syntax inner = expression();
      tokens.expect(")");
      return inner;
    }
    if (tokens.take("not")) {
      return call("not", first, tighterThan(Level.NOT));
    }
    if (tokens.take("-") || tokens.take("+")) {
      return call(first.text(), first, tighterThan(Level.SIGN));
    }
    if (first.sort() == Sort.SIGN
        || first.sort() == Sort.END
        || (first.sort() == Sort.WORD && NEVER_NAMES.contains(first.lowerCase()))) {
      throw tokens.expected("a value");
    }
    tokens.take();
    return switch (first.sort()) {
      case NUMBER -> new Literal(Plain.NUMBER, first.text(), first.span());
      case TEXT -> text(first.text(), first);
      case WORD -> word(first);
      default -> name(first);
    };
  }

  private Syntax word(Token first) {
    Token after = tokens.peek();
    if (first.is("null")) {
      return text(null, first);
    }
    if (first.is("true") || first.is("false")) {
      return new Literal(Plain.BOOLEAN, first.text(), first.span());
    }
    if (first.is("case")) {
      return cases(first);
    }
    if (first.is("interval")
        && (after.sort() == Sort.TEXT || after.sort() == Sort.NUMBER || after.is("("))) {
      return interval(first);
    }
    if (after.sort() == Sort.TEXT) {
      ColumnType type = typeAt(first.span());
      return new Literal(type, tokens.take().text(), tokens.since(first));
    }
    return tokens.take("(") ? function(first) : name(first);
  }

  private Syntax name(Token first) {
    List<String> words = new ArrayList<>(List.of(first.text()));
    while (tokens.take(".")) {
      words.add(tokens.name());
      if (words.size() > Expression.MAX_DEPTH) {
        throw tooDeep(first.span());
      }
    }
    return new Syntax.Name(List.copyOf(words), tokens.since(first));
  }

  private Syntax cases(Token first) {
    List<Syntax> all = new ArrayList<>();
    boolean hasSubject = !tokens.peek().is("when");
    if (hasSubject) {
      all.add(expression());
    }
    tokens.expect("when");
    do {
      all.add(expression());
      tokens.expect("then");
      all.add(expression());
    } while (tokens.take("when"));
    all.add(tokens.take("else") ? expression() : text(null, first));
    tokens.expect("end");
    return call(hasSubject ? "case of" : "case", first, all);
  }

  /** {@code '90' day}, {@code 90 days}, {@code (n) day} or {@code '90 days'}. */
  private Syntax interval(Token first) {
    Token amount = tokens.peek();
    String[] words = amount.text().strip().split("\\s+", 2);
    if (amount.sort() == Sort.TEXT && words.length == 2) {
      tokens.take();
      return call("interval", first, text(words[1], amount), text(words[0], amount));
    }
    Syntax count = operand();
    if (tokens.peek().sort() != Sort.WORD) {
      throw tokens.expected("a unit such as DAY");
    }
    Token unit = tokens.take();
    return call("interval", first, text(unit.text(), unit), count);
  }

  private Syntax function(Token first) {
    if (first.is("cast") || first.is("try_cast")) {
      Syntax operand = expression();
      tokens.expect("as");
      ColumnType type = type();
      tokens.expect(")");
      return new Syntax.Cast(
          operand,
          type,
          first.is("cast") ? Casts.Misfit.FAILS : Casts.Misfit.IS_NULL,
          tokens.since(first));
    }
    List<Syntax> all = new ArrayList<>();
    if (first.is("extract")) {
      Token unit = tokens.take();
      tokens.expect("from");
      all.addAll(List.of(text(unit.text(), unit), expression()));
    } else if (first.is("position")) {
      all.add(tighterThan(Level.MATCH));
      tokens.expect("in");
      all.add(0, expression());
    } else if (!tokens.peek().is(")")) {
      do {
        all.add(expression());
      } while (tokens.take(",")
          || (first.is("substring") && tokens.take(all.size() == 1 ? "from" : "for")));
    }
    tokens.expect(")");
    return call(first.lowerCase(), first, all);
  }

  /** Finds where a type's name ends, and leaves its meaning to {@link ColumnTypes}. */
  private ColumnType type() {
    Token first = tokens.peek();
    tokens.name();
    boolean nested = first.is("list") || first.is("array") || first.is("map") || first.is("struct");
    String open = nested ? "<" : "(";
    String close = nested ? ">" : ")";
    for (int unclosed = tokens.take(open) ? 1 : 0; unclosed > 0; ) {
      if (tokens.peek().sort() == Sort.END) {
        throw tokens.expected("'" + close + "'");
      }
      Token token = tokens.take();
      unclosed += token.is(open) ? 1 : token.is(close) ? -1 : 0;
    }
    if (!tokens.take("precision") && (tokens.take("with") || tokens.take("without"))) {
      tokens.expect("time");
      tokens.expect("zone");
    }
    return typeAt(tokens.since(first));
  }

  private static ColumnType typeAt(Syntax.Span span) {
    try {
      return ColumnTypes.parse(span.text());
    } catch (UsageException e) {
      throw span.mistake(e.text());
    }
  }

  private static Syntax text(@Nullable String text, Token token) {
    return new Literal(Plain.STRING, text, token.span());
  }

  private Syntax call(String name, Token first, Syntax... arguments) {
    return call(name, first, List.of(arguments));
  }

  private Syntax call(String name, Token first, List<Syntax> arguments) {
    return new Call(name, List.copyOf(arguments), tokens.since(first));
  }
}
