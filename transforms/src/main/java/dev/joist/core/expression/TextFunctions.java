package dev.joist.core.expression;

import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** The functions of text. They count characters from 1, and a part of a text is a view of it. */
final class TextFunctions {
  private static final Term SPACE =
      Term.constant(Plain.STRING, Kind.TEXT.read(Slice.of(" "), Plain.STRING, new Value()));

  /** The ends of a text. */
  enum Side {
    LEFT,
    RIGHT,
    BOTH
  }

  private TextFunctions() {}

  static Term lower(Term term) {
    return mapped(term, Character::toLowerCase);
  }

  static Term upper(Term term) {
    return mapped(term, Character::toUpperCase);
  }

  private static Term mapped(Term term, IntUnaryOperator function) {
    return Coercion.text(term)
        .map(
            Plain.STRING,
            (in, out) -> {
              Utf8.map(in.bytes, function, out.build());
              return out.built();
            });
  }

  static Term length(Term term) {
    return Coercion.text(term).map(ColumnType.INT, (in, out) -> out.setWhole(length(in.bytes)));
  }

  static int length(Slice text) {
    return Utf8.count(text, text.end());
  }

  private static Term ofTwo(ColumnType type, Term a, Term b, Term.Binary function) {
    return Term.combine(type, Coercion.text(a), Coercion.text(b), function);
  }

  static Term position(Term text, Term part) {
    return ofTwo(
        ColumnType.INT,
        text,
        part,
        (a, b, out) -> {
          int at = Utf8.find(a.bytes, a.bytes.start(), b.bytes);
          return out.setWhole(at < 0 ? 0 : Utf8.count(a.bytes, at) + 1);
        });
  }

  static Term contains(Term text, Term part) {
    return ofTwo(
        Plain.BOOLEAN,
        text,
        part,
        (a, b, out) -> Value.of(Utf8.find(a.bytes, a.bytes.start(), b.bytes) >= 0));
  }

  static Term hasAtEnd(Term text, Term part, Side side) {
    return ofTwo(
        Plain.BOOLEAN,
        text,
        part,
        (a, b, out) ->
            Value.of(
                Utf8.hasAt(
                    a.bytes,
                    side == Side.LEFT ? a.bytes.start() : a.bytes.end() - b.bytes.length(),
                    b.bytes)));
  }

  static Term trim(List<Term> arguments, Side side) {
    Slice character = new Slice();
    return ofTwo(
        Plain.STRING,
        arguments.get(0),
        arguments.size() > 1 ? arguments.get(1) : SPACE,
        (a, b, out) -> {
          Slice text = a.bytes;
          int start = text.start();
          int end = text.end();
          while (side != Side.RIGHT
              && start < end
              && isAmong(
                  character.set(text.array(), start, Utf8.next(text, start) - start), b.bytes)) {
            start = character.end();
          }
          while (side != Side.LEFT && start < end) {
            int last = Utf8.previous(text, end);
            if (!isAmong(character.set(text.array(), last, end - last), b.bytes)) {
              break;
            }
            end = last;
          }
          return out.view(text, start, end);
        });
  }

  private static boolean isAmong(Slice character, Slice set) {
    return Utf8.find(set, set.start(), character) >= 0;
  }

  /** A count, limited to more than any text has so that sums of counts cannot overflow. */
  private static long count(Value whole) {
    return Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, whole.number.unscaled()));
  }

  /** A negative start counts from the end, and a negative length backwards. */
  static Term substring(List<Term> arguments) {
    List<Term> typed =
        Stream.concat(
                Stream.of(Coercion.text(arguments.get(0))),
                arguments.stream().skip(1).map(Coercion::whole))
            .toList();
    return Term.combine(
        Plain.STRING,
        typed,
        (in, out) -> {
          Slice text = in[0].bytes;
          long start = count(in[1]) < 0 ? length(text) + count(in[1]) : count(in[1]) - 1;
          long end = in.length > 2 ? start + count(in[2]) : Long.MAX_VALUE;
          return characters(text, Math.min(start, end), Math.max(start, end), out);
        });
  }

  private static Value characters(Slice text, long from, long to, Value out) {
    int start = Utf8.skip(text, text.start(), from);
    return out.view(
        text,
        start,
        to >= text.length() ? text.end() : Utf8.skip(text, start, to - Math.max(0, from)));
  }

  /** So many characters of one end or, if the count is negative, all but so many of the other. */
  static Term end(Term text, Term count, Side side) {
    return Term.combine(
        Plain.STRING,
        Coercion.text(text),
        Coercion.whole(count),
        (a, b, out) -> {
          long kept = count(b) < 0 ? length(a.bytes) + count(b) : count(b);
          return side == Side.LEFT
              ? characters(a.bytes, 0, kept, out)
              : characters(a.bytes, length(a.bytes) - kept, Long.MAX_VALUE, out);
        });
  }

  static Term pad(List<Term> arguments, Side side) {
    List<Term> typed =
        List.of(
            asText(arguments.get(0)),
            Coercion.whole(arguments.get(1)),
            arguments.size() > 2 ? Coercion.text(arguments.get(2)) : SPACE);
    return Term.combine(
            Plain.STRING,
            typed,
            (in, out) -> {
              Slice text = in[0].bytes;
              Slice filling = in[2].bytes;
              long lacking = count(in[1]) - length(text);
              if (lacking <= 0 || filling.length() == 0) {
                return characters(text, 0, count(in[1]), out);
              }
              checkSize(text.length() + lacking * filling.length() / length(filling));
              ByteSink to = out.build();
              if (side == Side.RIGHT) {
                to.write(text);
              }
              for (int each = length(filling); lacking > 0; lacking -= each) {
                to.write(
                    filling.array(),
                    filling.start(),
                    Utf8.skip(filling, filling.start(), lacking) - filling.start());
              }
              if (side == Side.LEFT) {
                to.write(text);
              }
              return out.built();
            })
        .fallible();
  }

  static Term replace(List<Term> arguments) {
    return Term.combine(
            Plain.STRING,
            arguments.stream().map(Coercion::text).toList(),
            (in, out) -> {
              Slice text = in[0].bytes;
              Slice old = in[1].bytes;
              ByteSink to = out.build();
              int start = text.start();
              for (int at;
                  old.length() > 0 && (at = Utf8.find(text, start, old)) >= 0;
                  start = at + old.length()) {
                to.write(text.array(), start, at - start);
                append(in[2].bytes, to);
              }
              to.write(text.array(), start, text.end() - start);
              return out.built();
            })
        .fallible();
  }

  /** A negative number counts from the end. An empty separator splits into characters. */
  static Term splitPart(Term whole, Term by, Term number) {
    return Term.combine(
        Plain.STRING,
        List.of(Coercion.text(whole), Coercion.text(by), Coercion.whole(number)),
        (in, out) -> {
          Slice text = in[0].bytes;
          Slice separator = in[1].bytes;
          long index = count(in[2]) < 0 ? parts(text, separator) + count(in[2]) : count(in[2]) - 1;
          if (separator.length() == 0 || index < 0) {
            return characters(text, index, index + 1, out);
          }
          int start = text.start();
          int end = Utf8.find(text, start, separator);
          for (; index > 0 && end >= 0; index--) {
            start = end + separator.length();
            end = Utf8.find(text, start, separator);
          }
          return out.view(text, index > 0 ? text.end() : start, end < 0 ? text.end() : end);
        });
  }

  private static int parts(Slice text, Slice separator) {
    if (separator.length() == 0) {
      return length(text);
    }
    int parts = 1;
    for (int at = Utf8.find(text, text.start(), separator);
        at >= 0;
        at = Utf8.find(text, at + separator.length(), separator)) {
      parts++;
    }
    return parts;
  }

  /** The operator {@code ||}, which is null if either side is. */
  static Term join(Term left, Term right) {
    return Term.combine(
            Plain.STRING,
            asText(left),
            asText(right),
            (a, b, out) -> {
              ByteSink to = out.build();
              to.write(a.bytes);
              append(b.bytes, to);
              return out.built();
            })
        .fallible();
  }

  static Term concat(List<Term> terms) {
    return concatWith(Term.constant(Plain.STRING, new Value()), terms);
  }

  /** Joins the values that are not null. */
  static Term concatWith(Term separator, List<Term> terms) {
    Term[] all =
        Stream.concat(
                Stream.of(Coercion.text(separator)), terms.stream().map(TextFunctions::asText))
            .toArray(Term[]::new);
    Value out = new Value();
    return Term.of(
            Plain.STRING,
            List.of(all),
            row -> {
              Value between = all[0].evaluate(row);
              if (between == null) {
                return null;
              }
              ByteSink to = out.build();
              boolean first = true;
              for (int i = 1; i < all.length; i++) {
                Value value = all[i].evaluate(row);
                if (value != null) {
                  if (!first) {
                    to.write(between.bytes);
                  }
                  append(value.bytes, to);
                  first = false;
                }
              }
              return out.built();
            })
        .fallible();
  }

  private static Term asText(Term term) {
    return Casts.cast(term, Plain.STRING, Casts.Misfit.FAILS);
  }

  static void append(Slice text, ByteSink to) {
    checkSize((long) to.size() + text.length());
    to.write(text);
  }

  static void checkSize(long bytes) {
    if (bytes > Limits.RECORD_BYTES) {
      throw new BadDataException(
          "the text would be longer than a record may be, " + (Limits.RECORD_BYTES >> 20) + " MiB");
    }
  }
}
