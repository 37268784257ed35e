package dev.joist.core.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import java.util.ArrayList;
import java.util.List;

/** Regular expressions in RE2's syntax. A search takes time in step with the text's length. */
final class Patterns {
  /** Works on a text with a matcher that stands at its start. */
  private interface Use {
    Value apply(Matcher matcher, Value[] in, Value out);
  }

  private Patterns() {}

  static Term matches(Term text, Term pattern) {
    return searching(
        Plain.BOOLEAN, text, pattern, List.of(), (matcher, in, out) -> Value.of(matcher.find()));
  }

  /** A group of the first match, or empty text. */
  static Term extract(List<Term> arguments) {
    int group = arguments.size() > 2 ? group(arguments.get(2)) : 0;
    return searching(
        Plain.STRING,
        arguments.get(0),
        arguments.get(1),
        List.of(),
        (matcher, in, out) -> {
          out.build();
          return group <= matcher.groupCount() && matcher.find()
              ? part(in[0].bytes, matcher, group, out)
              : out.built();
        });
  }

  private static int group(Term term) {
    Value group = Coercion.exactly(Coercion.whole(term), ColumnType.INT).constant();
    if (group == null || group.number.signum() < 0) {
      throw new UsageException("the group must be a number from 0, the same for all rows");
    }
    return (int) group.number.unscaled();
  }

  private static Value part(Slice text, Matcher match, int group, Value out) {
    // A group that took no part in the match starts and ends at -1.
    return out.view(
        text,
        text.start() + Math.max(0, match.start(group)),
        text.start() + Math.max(0, match.end(group)));
  }

  /** Replaces the first match, or with the option {@code g} all. */
  static Term replace(List<Term> arguments) {
    String options =
        arguments.size() > 3 ? Coercion.constantText(arguments.get(3), "the option") : "";
    boolean all = options.equals("g");
    if (!all && !options.isEmpty()) {
      throw new UsageException(
          "the only option is 'g'; to ignore case, start the pattern with (?i)");
    }
    Term replacement = Coercion.text(arguments.get(2));
    Memo<Integer> highestGroups = new Memo<>(replacement, Patterns::highestGroup);
    return searching(
        Plain.STRING,
        arguments.get(0),
        arguments.get(1),
        List.of(replacement),
        (matcher, in, out) -> {
          if (highestGroups.of(in[2]) > matcher.groupCount()) {
            throw new BadDataException(
                in[2].bytes.quoted() + " names a group that the pattern lacks");
          }
          return replaced(in[0].bytes, matcher, in[2].bytes, all, out);
        });
  }

  private static int highestGroup(Slice replacement) {
    int highest = 0;
    for (int at = replacement.start(); at < replacement.end(); at++) {
      if (replacement.array()[at] == '\\') {
        int next = ++at < replacement.end() ? replacement.array()[at] : 0;
        if (next >= '0' && next <= '9') {
          highest = Math.max(highest, next - '0');
        } else if (next != '\\') {
          throw new BadDataException(
              "in " + replacement.quoted() + ", a digit or a backslash must follow each backslash");
        }
      }
    }
    return highest;
  }

  private static Value replaced(
      Slice text, Matcher matcher, Slice replacement, boolean all, Value out) {
    ByteSink to = out.build();
    Value group = new Value();
    int copied = 0;
    boolean first = true;
    for (int from = 0; from <= text.length() && (first || all) && matcher.find(from); ) {
      int start = matcher.start();
      int end = matcher.end();
      if (!first && end == copied) {
        // An empty match right after the last match does not count.
        from =
            from == text.length() ? from + 1 : Utf8.next(text, text.start() + from) - text.start();
        continue;
      }
      to.write(text.array(), text.start() + copied, start - copied);
      for (int at = replacement.start(); at < replacement.end(); at++) {
        byte next = replacement.array()[at];
        if (next == '\\' && replacement.array()[++at] != '\\') {
          TextFunctions.append(part(text, matcher, replacement.array()[at] - '0', group).bytes, to);
        } else {
          to.write(next);
        }
      }
      TextFunctions.checkSize(to.size());
      copied = end;
      from = end;
      first = false;
    }
    TextFunctions.append(group.view(text, text.start() + copied, text.end()).bytes, to);
    return out.built();
  }

  private static Term searching(
      ColumnType type, Term text, Term pattern, List<Term> more, Use use) {
    List<Term> inputs = new ArrayList<>(List.of(Coercion.text(text), Coercion.text(pattern)));
    inputs.addAll(more);
    Memo<Matcher> matchers = new Memo<>(inputs.get(1), Patterns::compile);
    return Term.combine(
            type,
            inputs,
            (in, out) -> {
              try {
                return use.apply(matchers.of(in[1]).reset(in[0].bytes.toArray()), in, out);
              } catch (StackOverflowError e) {
                throw tooDeep(e);
              }
            })
        .fallible();
  }

  private static Matcher compile(Slice pattern) {
    PatternLimits.check(pattern.toString());
    try {
      return Pattern.compile(pattern.toString()).matcher(new byte[0]);
    } catch (PatternSyntaxException e) {
      throw new BadDataException(
          pattern.quoted() + " is no pattern in RE2's syntax: " + e.getDescription(), e);
    } catch (StackOverflowError e) {
      throw tooDeep(e);
    }
  }

  /** RE2/J recurses once for each optional part in a row, and for each level of brackets. */
  private static BadDataException tooDeep(StackOverflowError cause) {
    return new BadDataException("the pattern has too many optional or nested parts", cause);
  }
}
